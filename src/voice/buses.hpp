// Each bus's gain, from the bank, the game, snapshots and ducking. A bus is only a gain that its
// voices' cues carry to the mixer, so nesting costs the audio thread nothing.
#pragma once

#include "bank/bank.hpp"
#include "base/memory.hpp"
#include "thud/mixing.h"

namespace thud::voice {

class Buses {
 public:
  struct State {
    float gain = 1;  // with its parents'
    bool paused = false;
    std::uint32_t voices = 0;  // on it and under it

    // These two are only used inside update.
    float added_db = 0;
    bool sounding = false;
  };

  explicit Buses(Memory& memory);

  // A change of bank takes these two calls. The first may throw but changes nothing, and the second cannot
  // fail.
  void reserve_for(const bank::Bank& bank);
  void set_bank(const bank::Bank& bank);

  void set(const thud_bus& bus);
  bool set_snapshot(Name name, float amount, float fade);  // false if the bank has none of that name
  void set_paused(bool paused) { paused_ = paused; }
  void set_suspended(bool suspended) { suspended_ = suspended; }
  bool all_paused() const { return paused_ || suspended_; }

  void update(float real_dt);
  void count_voice(std::uint32_t bus, int change);

  const State& operator[](std::uint32_t bus) const { return states_[bus]; }
  bool is_under(std::uint32_t bus, std::uint32_t ancestor) const;
  float gain_of(Name path) const;

 private:
  struct Setting {
    float volume_db = 0;
    bool muted = false;
    bool paused = false;
    bool sounding = false;
  };

  struct Fade {
    float amount = 0;
    float target = 0;
    float rate = 0;  // per second
  };

  Setting setting_of(std::size_t bus) const;
  void apply_snapshots(float real_dt);
  void apply_ducks(float real_dt);

  const bank::Bank* bank_ = nullptr;
  Vector<State> states_;
  Vector<float> ducked_;  // how far on, from 0 to 1, for each duck of the bank in turn
  Map<Name, Setting> settings_;
  Map<Name, Fade> snapshots_;
  bool paused_ = false;
  bool suspended_ = false;
};

}  // namespace thud::voice
