// All the characters, and the routing of their reports.
#pragma once

#include <span>

#include "base/capacity.hpp"
#include "base/keyed_pool.hpp"
#include "footstep/walker.hpp"

namespace thud::footstep {

class Walkers {
 public:
  Walkers(Memory& memory, std::uint32_t size)
      : capacity{"walkers", "max_walkers", size}, pool_(memory, size) {}

  // Each report's `step` is an index into `steps`, of which there is at least one. The reports are reordered.
  void update(std::span<Report> reports, std::span<const Step> steps, const Step& frame,
              const Surroundings& around);

  Capacity capacity;

 private:
  void follow(std::span<const Report> reports, const Step& step, const Surroundings& around);

  KeyedPool<Walker> pool_;
};

}  // namespace thud::footstep
