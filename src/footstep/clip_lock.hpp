// Makes one even rhythm of blended clips whose events carry no weights, as with Godot's method tracks. Each
// clip sends evenly spaced events on alternate feet. When the events stop looking like one clip's, this finds
// the separate rhythms among them, and follows the one that best suits the walker's speed.
#pragma once

#include <array>
#include <cstdint>

#include "footstep/physique.hpp"

namespace thud::footstep {

class ClipLock {
 public:
  struct Event {
    std::uint32_t foot = 0;
    float seconds = 0;       // It comes this long after the last event.
    float tick_seconds = 0;  // Events are only timed to this precision.
    float speed = 0;         // This is the walker's.
  };

  // Whether the event is a step. Every event of a single clip is one.
  bool is_step(const Event& event, const Physique& body);

  // True while the clips have clashed for longer than a cross-fade would last.
  bool is_blended() const { return clashes_ >= kLastingClashes; }

  // During such a blend, call this after each tick's events. It returns true when the followed clip has let a
  // beat pass, or none is followed yet, so that the rhythm never has a hole.
  bool take_overdue_step(float since_event, float speed, const Physique& body);

 private:
  static constexpr std::size_t kRemembered = 13;  // This holds three gaps of a walk, with two quicker clips.

  struct Clip {
    float period = 0;  // These are the seconds between its events, or 0 if there is no such clip.
    float silent_seconds = 0;
  };

  float age(std::size_t index) const { return static_cast<float>(ages_[index]) / 1000; }
  bool is_right(std::size_t index) const { return (right_feet_ >> index & 1U) != 0; }
  float step_period(float expected) const { return followed_.period > 0 ? followed_.period : expected; }
  bool names_feet() const;
  bool is_even(std::size_t index, float tolerance) const;
  void remember(const Event& event);
  bool clashes(float tolerance) const;
  bool follow(float expected, float tolerance);
  float row_period(float gap, float tolerance) const;
  bool has_event(float at_age, bool right, float tolerance, float& found_age) const;

  std::array<std::uint16_t, kRemembered> ages_{};  // These are in milliseconds, and the newest comes first.
  std::uint16_t right_feet_ = 0;                   // Each remembered event has one bit.
  std::uint8_t count_ = 0;
  std::uint8_t clashes_ = 0;
  std::uint8_t calm_events_ = 0;  // This many have come since the last clash.
  std::uint8_t rival_proofs_ = 0;
  Clip followed_;
  Clip rival_;  // This one suits the speed better, and takes over if it goes on.
  float since_step_ = 0;
};

}  // namespace thud::footstep
