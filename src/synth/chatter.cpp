#include "synth/chatter.hpp"

#include "synth/chance.hpp"

namespace thud::synth {
namespace {

// Each re-contact keeps this share of the last one's energy, for the least and the most chatter.
constexpr Range kEnergyKept{0.15F, 0.6F};
constexpr float kFirstShare = 0.3F;  // Of the hit's energy, for the most chatter.
constexpr float kFaintRecontact = 3e-4F;
constexpr float kRecontactSlowness = 1.3F;  // A re-contact is slower than the hit, so it touches for longer.

// These are deviations in octaves.
constexpr float kGapSpread = 0.9F;
constexpr float kRecontactEnergySpread = 1.2F;
constexpr float kRecontactTimeSpread = 0.4F;

}  // namespace

void Chatter::start(float time, float energy, Touch touch, float amount, float gap, Random& random) {
  touch_ = touch;
  energy_ = energy * kFirstShare * amount * amount;
  kept_ = kEnergyKept.at(amount);
  gap_ = gap;
  next_ = time;
  last_ = time + kMostGaps * gap;
  plan_next(random);
}

void Chatter::strike(Instrument& instrument) {
  Random& random = instrument.random();
  const float energy = energy_ * vary(random, kRecontactEnergySpread);
  const float contact_time = touch_.contact_time * kRecontactSlowness * vary(random, kRecontactTimeSpread);
  instrument.knock(energy, {contact_time, random.unit()});
  energy_ *= kept_;
  plan_next(random);
}

void Chatter::plan_next(Random& random) {
  next_ += gap_ * vary(random, kGapSpread);
  if (next_ > last_ || energy_ < kFaintRecontact) energy_ = 0;
}

}  // namespace thud::synth
