// Where any thread leaves reports for the next update. Feet have room of their own, apart from debris.
#pragma once

#include <mutex>
#include <span>

#include "base/capacity.hpp"
#include "base/memory.hpp"
#include "contact/touch.hpp"
#include "footstep/report.hpp"
#include "surface/objects.hpp"
#include "thud/engine.h"

namespace thud::engine {

inline constexpr std::size_t kMaxSteps = 256;  // between updates; the rest join the last

// What one update takes. Each report's `step` counts the physics steps before it.
struct Mail {
  Vector<footstep::Report> walkers;
  Vector<contact::Touch> touches;
  Vector<double> steps;            // each one's dt
  bool stepping = false;           // the game says where its physics steps end
  surface::Epoch oldest_left = 0;  // of the reports that wait for their step to end
};

class Inbox {
 public:
  Inbox(Memory& memory, const thud_config& config);

  // Positions are still the game's. False if a report was lost.
  bool add(footstep::Report report);
  bool add(contact::Touch touch);
  void end_step(double dt);

  void set_resimulating(bool on);
  void set_shift(Pos shift);
  surface::Epoch next_epoch();

  // It lasts until the next call. `dt` is the update's.
  Mail& collect(double dt);

  Capacity walker_capacity() const;
  Capacity contact_capacity() const;

 private:
  void leave_unfinished_step();

  mutable std::mutex mutex_;
  Mail arriving_;
  Mail taken_;
  Capacity walker_capacity_;
  Capacity contact_capacity_;
  Pos shift_{};
  surface::Epoch epoch_ = 0;
  double without_steps_ = 0;  // game time
  double last_step_dt_ = 0;
  bool is_heap_ = false;
  bool resimulating_ = false;
};

}  // namespace thud::engine
