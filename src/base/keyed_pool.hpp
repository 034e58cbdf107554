// A hash map of fixed capacity whose items lie side by side, so that they are quick to iterate over. It
// allocates only when it is made.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "base/memory.hpp"
#include "base/random.hpp"

namespace thud {

// T must have a 64-bit member `key`. Removing an item moves the last one into its place, so pointers to items
// do not survive a removal.
template <typename T>
class KeyedPool {
 public:
  KeyedPool(Memory& memory, std::uint32_t capacity)
      : items_(memory), places_(std::bit_ceil(2 * std::size_t{capacity}), kEmpty, memory) {
    items_.reserve(capacity);
  }

  T* find(std::uint64_t key) {
    const std::uint32_t index = places_[place_of(key)];
    return index != kEmpty ? &items_[index] : nullptr;
  }

  // The caller must know that there is room and that the key is not in the pool.
  T& add(const T& item) {
    places_[place_of(item.key)] = static_cast<std::uint32_t>(items_.size());
    return items_.emplace_back(item);
  }

  void remove(T& item) {
    vacate(place_of(item.key));
    if (&item != &items_.back()) {
      places_[place_of(items_.back().key)] = static_cast<std::uint32_t>(&item - items_.data());
      item = items_.back();
    }
    items_.pop_back();
  }

  template <typename Test>
  void remove_if(Test test) {
    for (std::size_t index = items_.size(); index-- > 0;) {
      if (test(items_[index])) remove(items_[index]);
    }
  }

  void clear() {
    while (!items_.empty()) remove(items_.back());
  }

  std::size_t size() const { return items_.size(); }
  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }

 private:
  static constexpr std::uint32_t kEmpty = UINT32_MAX;

  std::size_t wrapped(std::uint64_t place) const { return place & (places_.size() - 1); }

  // The place that holds the key's index, or else the empty place where it would go. It probes linearly.
  std::size_t place_of(std::uint64_t key) const {
    std::size_t place = wrapped(scramble(key));
    while (places_[place] != kEmpty && items_[places_[place]].key != key) place = wrapped(place + 1);
    return place;
  }

  // Later keys move back over the hole, so that probing never needs a tombstone.
  void vacate(std::size_t hole) {
    for (std::size_t place = wrapped(hole + 1); places_[place] != kEmpty; place = wrapped(place + 1)) {
      const std::size_t home = wrapped(scramble(items_[places_[place]].key));
      if (wrapped(place - home) < wrapped(place - hole)) continue;
      places_[hole] = places_[place];
      hole = place;
    }
    places_[hole] = kEmpty;
  }

  Vector<T> items_;
  Vector<std::uint32_t> places_;  // the hash table, of indices into items_; it is never more than half full
};

}  // namespace thud
