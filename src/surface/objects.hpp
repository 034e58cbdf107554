// What the game has said of its colliders.
#pragma once

#include <cstdint>

#include "base/vectors.hpp"
#include "surface/words.hpp"
#include "thud/world.h"

namespace thud::surface {

struct Part {
  std::uint32_t part = 0;
  const Word* tag = nullptr;
  const Word* material = nullptr;
};

struct Object {
  Vector<Part> parts;  // in order
  Key parent = THUD_NO_KEY;
  Key group = THUD_NO_KEY;
  const Word* tag = nullptr;
  const Word* material = nullptr;
  const Word* layer = nullptr;
  const Word* loop_surface = nullptr;
  double settles_at = 0;  // game time
  thud_switch impacts = THUD_SWITCH_AUTO;
  thud_switch loops = THUD_SWITCH_AUTO;

  Part part(std::uint32_t number) const;
};

// How many objects had been removed when a report was made. It tells an object from the next with its key.
using Epoch = std::uint64_t;
inline constexpr Epoch kNow = UINT64_MAX;

class Objects {
 public:
  struct Removed {
    Object object;
    Epoch epoch;  // the first that no longer has it
  };

  explicit Objects(Memory& memory)
      : memory_(memory), unknown_{Vector<Part>(memory)}, live_(memory), removed_(memory) {}

  void set(const thud_object& description, Words& words, double now);
  void remove(Key key, Epoch epoch);

  // As it was in that epoch. One that was never described has the defaults.
  const Object& at(Key key, Epoch epoch = kNow) const;

  // They are kept for the reports that came before their removal, until forget_removed.
  const Map<Key, Removed>& removed() const { return removed_; }
  bool removed_between(Key key, Epoch earlier, Epoch later) const;
  void forget_removed(Epoch oldest_report);

 private:
  Memory& memory_;
  Object unknown_;
  Map<Key, Object> live_;
  Map<Key, Removed> removed_;
};

}  // namespace thud::surface
