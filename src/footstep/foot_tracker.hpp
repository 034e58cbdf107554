// Finds when one foot is lifted, dragged and planted, from nothing but its positions.
//
// A foot is planted when its speed over the ground collapses at the end of a swing. That needs no height of
// the ground, so it holds on slopes and stairs and for whichever bone the game reports, and it has no scale
// of its own.
#pragma once

#include <array>
#include <cstdint>

#include "base/vectors.hpp"
#include "footstep/physique.hpp"

namespace thud::footstep {

class FootTracker {
 public:
  enum class Event : std::uint8_t { kNone, kLift, kDrag, kPlant };

  // Both velocities are relative to the ground.
  struct Sample {
    Vec foot_velocity{};
    Vec body_velocity{};
    Vec up{};
    float seconds = 0;
    bool climbing = false;
  };

  Event follow(const Sample& sample, const Physique& body);

  // The distance that the present or the last swing covered.
  float swing_length() const { return travel_; }

  // Whether the foot is only being carried along, as in an idle clip that plays while the walker moves.
  bool is_gliding() const { return slowest_share() > kGlidingShare; }

 private:
  // The foot's velocity, less what a clip that does not match the walker's speed would explain.
  struct Motion {
    Vec level{};
    float climb = 0;      // This is along up.
    float clearance = 0;  // This is the climb away from the slope that the walker is on.
    float speed = 0;
  };

  float slowest_share() const { return std::min(slowest_shares_[0], slowest_shares_[1]); }
  void measure_skating(const Sample& sample, const Physique& body);
  Motion motion_of(const Sample& sample, const Physique& body) const;
  bool is_slowing(const Motion& motion, const Physique& body) const;
  void stand(const Motion& motion, const Sample& sample, const Physique& body);
  Event swing(const Motion& motion, const Sample& sample, const Physique& body);
  Event early_in_swing(const Motion& motion, const Physique& body);

  Vec path_{};  // This is the level displacement of the present swing, or else of the last.
  float travel_ = 0;
  float clearance_ = 0;  // This is the height above where the foot stood.
  float sunk_ = 0;       // This is how far it has come down since it last rose.
  float top_speed_ = 0;
  float last_speed_ = 0;
  // These are the foot's least forward speed as a share of the walker's, in this window and in the last.
  std::array<float, 2> slowest_shares_{1, 0};
  float window_seconds_ = 0;
  bool swinging_ = false;
  bool rested_ =
      true;  // It has been still since it was planted, which a foot that runs on the spot never is.
  bool cleared_ = false;
  bool announced_ = false;  // The lift or the drag of this swing has been given.
};

}  // namespace thud::footstep
