// One character: when its feet come down, and how hard.
#pragma once

#include <span>

#include "base/step.hpp"
#include "footstep/blend.hpp"
#include "footstep/flight.hpp"
#include "footstep/footfall.hpp"
#include "footstep/pace.hpp"
#include "footstep/report.hpp"

namespace thud::footstep {

// One span of a walker's clock, with all its reports in that span.
struct Tick {
  const Surroundings& around;
  const Step& step;
  std::span<const Report> reports;
};

class Walker {
 public:
  explicit Walker(const Report& first, double now);

  void follow(const Tick& tick);
  void coast(const Tick& tick);  // with no report
  Pos position() const { return last_.position; }
  Name type_name() const { return last_.walker_type; }
  bool on_frame_clock() const { return last_.frame_clock; }

  Key key;

 private:
  void rebase(const Report& move, double now);
  void take(const Report& move);
  void move(const Report& move, const Tick& tick);
  Vec travel_over_ground(const Report& move, Vec travel, float seconds) const;
  void land(float rise, const Tick& tick);
  void stride(double until, const Tick& tick);
  void follow_phase(float from, float to, const Tick& tick);
  void handle(const Report& event, const Tick& tick);
  void plant(const Report& event, const Tick& tick);
  void sound_landing(float speed, const Tick& tick);
  void sound_step(std::uint32_t foot, double time, const Tick& tick, const Report* event = nullptr);
  Footfall footfall(Label kind, float gain, double time, const Tick& tick) const;
  const bank::WalkerType& type(const Tick& tick) const;
  float speed() const { return length(pace_.velocity()); }
  bool supported() const { return last_.grounded || last_.climbing; }

  Report last_;
  surface::Probe ground_;  // the last that it stood on
  Vec heading_{};
  double reported_at_;
  double walked_until_;
  double landed_at_ = -1e9;
  Pace pace_;
  Flight flight_;
  Blend blend_;
  float stride_ = 0;  // of the way to the next step
  std::uint32_t next_foot_ = 0;
  std::int32_t last_crossing_ = -1;  // of a gait phase
  bool jumped_ = false;
  bool has_stood_ = false;
};

}  // namespace thud::footstep
