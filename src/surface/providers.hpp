// Providers are the game's own callbacks that say what surface is at a hit. Their answers are cached here.
#pragma once

#include <cstdint>

#include "base/vectors.hpp"
#include "surface/lookup_observer.hpp"
#include "surface/name_table.hpp"

namespace thud::surface {

struct Provided {
  const bank::Surface* surface = nullptr;  // Null if no provider knew.
  float depth = 0;                         // How far the point is under water, in the game's units.
  bool layer = false;
};

class Providers {
 public:
  struct Counts {
    std::uint64_t calls = 0;
    std::uint64_t cache_hits = 0;
  };

  Providers(Memory& memory, std::uint32_t cache_entries, bool z_up)
      : list_(memory), cache_(reserved<Entry>(memory, cache_entries)), z_up_(z_up) {}

  thud_provider_id add(const thud_provider& provider);
  bool remove(thud_provider_id id);
  std::uint32_t count(thud_provider_type type) const;

  // Answers from the cache if it can. `hit` is in the engine's coordinates; adding `shift` gives the game's.
  // With `keeps_depth` false, an answer that has a depth is not cached.
  Provided ask(thud_provider_type type, const thud_hit& hit, Pos shift, NameTable& names,
               LookupObserver* observer, bool keeps_depth);

  void forget_object(Key object);
  void forget_region(const Box& region);
  void forget_all() { cache_.clear(); }

  // True while the game's callback runs, so that a call back into the engine can be refused.
  bool asking() const { return asking_; }
  Counts counts() const { return counts_; }

 private:
  struct Listed {
    thud_provider provider;
    std::uint64_t id;
  };

  // A cached answer of all the providers of one type together. The `by_` flags say which of the object, the
  // part and the box another hit must share for the answer to apply to it.
  struct Entry {
    thud_provider_type type = THUD_PROVIDER_BY_OBJECT;
    bool by_object = false;
    bool by_part = false;
    bool by_box = false;
    thud_hit hit{};
    Box box{};
    Provided provided;
    std::uint64_t last_used = 0;

    bool holds_for(thud_provider_type asked, const thud_hit& other) const;
  };

  thud_answer ask_in_turn(thud_provider_type type, const thud_hit& hit);
  void keep(const Entry& entry);

  Vector<Listed> list_;
  Vector<Entry> cache_;
  bool z_up_;
  std::uint64_t last_id_ = 0;
  std::uint64_t uses_ = 0;
  Counts counts_;
  bool asking_ = false;
};

}  // namespace thud::surface
