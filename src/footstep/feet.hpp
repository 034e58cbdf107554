// The feet of every walker with THUD_DRIVE_FEET. They are pooled because a walker may have from 1 to 64, and
// most walkers have none that are tracked.
#pragma once

#include <optional>

#include "base/capacity.hpp"
#include "base/keyed_pool.hpp"
#include "base/space.hpp"
#include "footstep/foot_tracker.hpp"
#include "voice/earshot.hpp"

namespace thud::footstep {

class Feet {
 public:
  struct Sighting {
    Key walker = 0;
    std::uint32_t foot = 0;
    Pos position{};
    Pos walker_position{};
    Vec ground_velocity{};
    double time = 0;        // This and the next are on the walker's clock.
    double valid_from = 0;  // Earlier positions are from before a teleport.
  };

  struct Result {
    bool has_room = true;
    bool animated = false;  // This is false while its pose is being held.
    FootTracker::Event event = FootTracker::Event::kNone;
    float swing_length = 0;
  };

  Feet(Memory& memory, std::uint32_t max_walkers)
      : capacity{"tracked feet", "max_walkers", max_walkers / 2 + kSpareFeet}, pool_(memory, capacity.size) {}

  // `sample` describes the walker, and the foot's part of it is filled in here.
  Result follow(const Sighting& sighting, FootTracker::Sample sample, const Physique& body,
                const Space& space, const voice::Earshot& earshot);

  // Call this once an update.
  void forget_unreported(float seconds);

  Capacity capacity;

 private:
  struct Foot {
    std::uint64_t key = 0;
    Pos position{};
    double time = 0;
    float reach = 0;  // This is its distance from the walker, which only animation changes.
    float unreported_seconds = 0;
    FootTracker tracker;
  };

  KeyedPool<Foot> pool_;
};

}  // namespace thud::footstep
