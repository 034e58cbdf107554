// One character. It follows the game's reports, and decides which sounds they make. Its methods are in three
// files: walker.cpp for movement, jumps and landings, walker_steps.cpp for the drives, and walker_water.cpp
// for water.
#pragma once

#include <span>

#include "base/step.hpp"
#include "footstep/blend.hpp"
#include "footstep/clip_lock.hpp"
#include "footstep/descent.hpp"
#include "footstep/feet.hpp"
#include "footstep/immersion.hpp"
#include "footstep/pace.hpp"
#include "footstep/report.hpp"
#include "footstep/slide.hpp"
#include "footstep/stride.hpp"

namespace thud::footstep {

// One span of a walker's clock, with all of its reports in that span.
struct Tick {
  const Surroundings& around;
  const Step& step;
  std::span<const Report> reports;
};

class Walker {
 public:
  Walker(const Report& first, double now);

  void follow(const Tick& tick, Feet& feet);

  // Call this once an update, after any reports. It carries on the steps of a walker that is reported seldom.
  void extrapolate(const Tick& tick);

  // The loop of a walker that slides. Ask for it once an update while `may_slide` is true.
  bool may_slide() const { return is_sliding() || slide_.is_sounding(); }
  std::optional<voice::Request> slide_loop(const Tick& tick, float seconds);

  bool on_frame_clock() const { return pose_.frame_clock; }
  Key key() const { return key_; }
  Name type_name() const { return pose_.type; }
  Pos position() const { return pose_.position; }

 private:
  // What the last report said.
  struct Pose {
    Pos position{};
    Name type = kNoName;
    Vec up{};
    Vec ground_velocity{};  // In the air, this is the velocity of the ground that was left.
    float scale = 1;
    float phase = 0;
    std::uint8_t drive = THUD_DRIVE_DISTANCE;
    std::uint8_t stance = THUD_STANCE_UPRIGHT;
    bool frame_clock : 1 = false;
    bool supported : 1 = false;  // It is on the ground or a ladder.
    bool climbing : 1 = false;
    bool sliding : 1 = false;
    bool swimming : 1 = false;
  };

  struct Ground {
    Pos point{};
    Key object = THUD_NO_KEY;
    std::uint64_t epoch = surface::kNow;
    std::uint32_t part = 0;
  };

  struct Context : Tick {
    Physique body;
  };

  // walker.cpp
  static Context context_of(const Tick& tick, Name type, float scale);
  const Report* skip_to_last_move(const Tick& tick);
  void restart_at(const Report& report, double now);
  void take(const Report& report);
  void move(const Report& report, const Context& context);
  Vec travel_over_ground(const Report& report, Vec travel, float seconds) const;
  void fly(Vec in_world, float seconds, const Pose& before, bool from_ground, const Context& context);
  void follow_pace(Vec travel, const Move& move, bool stayed_down, const Context& context);
  void touch_down(const Touchdown& touchdown, bool from_ground, const Context& context);
  void settle_touchdown(float seconds, const Context& context);
  void sound_landing(float fall_speed, const Context& context);
  void jump(const Context& context);
  Footfall footfall(Label kind, float gain, double time, const Context& context) const;
  void sound(const Footfall& footfall, const Context& context);
  float speed() const { return length(pace_.velocity()); }
  bool has_leapt(const Physique& body) const { return jumped_ || flight_.has_risen(body); }
  bool is_sliding() const { return pose_.sliding || slide_.is_on_steep_slope(); }
  bool is_swimming() const { return pose_.swimming || immersion_.is_afloat(jumped_); }

  // walker_steps.cpp
  void step_by_distance(double until, const Context& context);
  void step_by_phase(float from, float to, const Context& context);
  void step_by_event(const Report& event, const Context& context);
  void step_by_blend(const Context& context);
  bool has_lost_its_feet(float seconds, const Physique& body);
  void step_by_feet(Feet& feet, const Context& context);
  void sound_foot(const Report& foot, const Feet::Result& result, const Context& context);
  bool is_new_step(const Report& event, const Context& context);
  bool is_on_its_feet(const Physique& body) const;
  const char* why_no_step(const Context& context) const;
  Footfall step_of(std::uint32_t foot, double time, const Context& context,
                   const Report* event = nullptr) const;

  // walker_water.cpp
  void follow_water(const Move& move, float fall_speed, bool was_supported, const Context& context);
  void observe_water(const Liquid& liquid, float fall_speed, const Context& context);
  void sound_stroke(const Context& context);
  void sound_water(Label kind, float gain, float at_speed, const Context& context) const;

  Key key_;
  Pose pose_;
  Ground ground_;  // This is the last that it stood on.

  // These times are on the walker's own clock.
  double reported_at_ = 0;
  double walked_until_ = 0;
  double restarted_at_ = 0;
  double landed_at_ = -1e9;
  double animated_at_ = 0;  // This is when its last foot event came, or its feet last moved.

  Pace pace_;
  Flight flight_;
  Descent descent_;
  Stride stride_;
  Blend blend_;
  ClipLock clip_lock_;
  Immersion immersion_;
  Slide slide_;
  Vec heading_{};  // This is its velocity when it last walked.
  float jump_age_ = 0;
  float unplanted_seconds_ = 0;  // This is how long it has walked since a tracked foot last came down.
  std::int8_t last_beat_ = -1;   // This is the beat that a gait phase last passed.
  bool jumped_ = false;
  bool lacks_foot_ = false;
  bool has_stood_ = false;  // It has been on the ground since it spawned, teleported or swam.
};

}  // namespace thud::footstep
