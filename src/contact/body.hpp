// What Thud remembers of one moving body from step to step, and the judgements that need that memory.
#pragma once

#include <array>
#include <cstdint>

#include "contact/contact.hpp"
#include "voice/ranking.hpp"

namespace thud::contact {

// A physics step as the contact code sees it.
struct StepClock {
  std::uint32_t number = 0;  // It wraps around, so only differences between two numbers mean anything.
  double time = 0;           // at the end of the step
  float dt = 0;
};

inline constexpr double kNever = -1e9;

// The last hit that was heard from a body or a group, for its cooldown.
struct LastHit {
  double time = kNever;
  std::uint32_t step = 0;
  float speed = 0;
};

// A unit vector in three bytes, which is true to half a degree. An engine has room for thousands of bodies,
// and each remembers several directions.
class Direction {
 public:
  Direction() = default;
  explicit Direction(Vec unit) : axes_{packed(unit.x), packed(unit.y), packed(unit.z)} {}

  float cosine_to(Vec unit) const {
    return dot({static_cast<float>(axes_[0]), static_cast<float>(axes_[1]), static_cast<float>(axes_[2])},
               unit) /
           kScale;
  }

 private:
  static constexpr float kScale = 126;

  static std::int8_t packed(float axis) {
    return static_cast<std::int8_t>(axis * kScale + std::copysign(0.5F, axis));
  }

  std::array<std::int8_t, 3> axes_{};
};

// How long a body has been sliding, or rolling. Every body has its own, because one that is out of earshot
// gets no loop and must still make noise for AI.
struct RubProgress {
  float seconds = 0;
  float metres = 0;
  float until_noise = 0;  // seconds
  std::uint32_t last_step : 31 = 0;
  std::uint32_t was_refused : 1 = 0;

  std::uint32_t steps_before(const StepClock& now) const { return (now.number - last_step) & kStepMask; }

  static constexpr std::uint32_t kStepMask = UINT32_MAX >> 1;
};

// Tells a hit from a press. A force that the physics engine does not declare, such as gravity in an unsolved
// report or a hand that holds the body, makes the body close on its support again in every step.
class Presses {
 public:
  // The greatest closing speed that a lasting force has lately given the body, in any direction.
  float heaviest_load(const StepClock& now) const;

  // Whether this closing speed is more than the press in that direction going on or growing steadily.
  // A solved contact has had gravity taken out, so only an unbroken press can explain it.
  bool is_sudden(Vec normal, float closing, bool solved, const StepClock& now) const;

  // Call it once every contact of the step has been judged.
  void note(Vec normal, float closing, const StepClock& now);

  // A body that has slept is pressed just as it was, however many steps have passed.
  void wake(std::uint32_t last_step, const StepClock& now);

 private:
  struct Press {
    Direction normal;  // into the body
    float closing = 0;
    float load = 0;
    float rise = 0;  // the most that one step has added to `closing` since it last eased
    std::uint32_t step = 0;
  };

  static bool is_recent(const Press& press, const StepClock& now);
  const Press* find(Vec normal, const StepClock& now) const;

  std::array<Press, 3> presses_{};
};

// The plane of fixed ground that a body is sliding or rolling on. A physics engine collides the body with
// each triangle apart, so the body may really trip on an edge between two, with a normal that leans. Nobody
// who looks at a flat floor expects to hear that.
class GroundPlane {
 public:
  void advance(Vec moved, float seconds);

  // Call it with the body's fastest rub against the fixed world in a step.
  void note_rub(const Contact& rub);

  // Whether a hit is the body tripping on an edge in the plane, or coming down again after that.
  bool explains(const Contact& hit, bool is_rolling);

  bool is_recent() const;

 private:
  bool contains(const Contact& contact) const;

  Vec normal_{};
  float height_ = 0;  // of the body's centre above the plane
  float levelness_ = 0;
  float since_rub_ = 1e9F;   // seconds
  float since_trip_ = 1e9F;  // seconds
  float trip_speed_ = 0;
  bool is_settled_ = false;  // More than one step has found it.
};

class Body {
 public:
  Body() = default;
  Body(Key body, std::uint64_t report_epoch, Pos at) : key(body), epoch(report_epoch), centre(at) {}

  // Whether the body cannot have moved from where it was last seen to `at`.
  bool has_teleported(Pos at, float speed, const StepClock& now, const Space& space) const;

  // Call it for the body's first contact in each step.
  void begin_step(Pos at, float size, const StepClock& now, const Space& space);

  // A speculative contact may take only a little of a hit's speed, and leave the rest for the next step.
  void expect_hit(Vec normal, float felt, const StepClock& now);
  float full_speed_of_hit(Vec normal, float closing, const StepClock& now) const;

  // A solver that cannot satisfy all of a pile's contacts shakes its bodies on the spot for ever.
  bool is_stuck() const;
  bool is_shaking() const;
  bool stands_out_from_shaking(float speed) const;
  void note_contact(const Contact& contact, std::size_t side, const StepClock& now);

  // False during the cooldown of its last splash. Otherwise it starts a new cooldown.
  bool may_splash(const StepClock& now);

  // Call each at most once in a step, with the body's fastest slip or roll.
  bool is_sliding(Vec slip, const StepClock& now);
  bool is_rolling(const Side& side, const StepClock& now);

  bool has_been_rolling(const StepClock& now) const;

  Key key = 0;
  std::uint64_t epoch = 0;
  double seen_time = kNever;
  Pos centre{};
  LastHit last_hit;
  Presses presses;
  GroundPlane ground;
  RubProgress slide, roll;
  std::uint32_t seen_step = 0;
  voice::Rank rank;           // It is worked out only when bodies must be compared.
  std::uint32_t place = 0;    // among the bodies of the step in which it was last seen
  bool was_touching = false;  // in the step before that one

 private:
  Direction expected_normal_;
  float already_felt_ = 0;
  std::uint32_t expected_step_ = 0;

  Vec wander_{};  // from the place where it may be stuck
  float stuck_for_ = 0;
  float jostling_ = 0;              // how often it has lately been jostled, as a share of the steps
  float shake_ = 0;                 // how fast its contacts have lately been
  std::uint32_t last_partner_ = 0;  // the low bits of the key of what it last touched

  std::uint32_t splash_step_ = 0;  // 0 if it has never splashed
  Vec net_slip_{};                 // averages of its slip, with and without direction
  float total_slip_ = 0;

  std::uint32_t turned_step_ = 0;
  float lean_ = 0;
  float upright_turn_ = 0;  // radians that it has turned without leaning far
};

}  // namespace thud::contact
