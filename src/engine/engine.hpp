// One engine: its parts, and the update that runs them in order.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>

#include "command/inbox.hpp"
#include "command/trace_writer.hpp"
#include "contact/bodies.hpp"
#include "footstep/underwater.hpp"
#include "footstep/walkers.hpp"
#include "mixer/mixer.hpp"
#include "thud/stats.h"
#include "voice/direct_sounds.hpp"
#include "voice/voices.hpp"

namespace thud::engine {

// Whoever uses a member that is not marked otherwise holds `mutex`.
class Engine {
 public:
  // `config` has been checked, and `memory` outlasts the engine.
  Engine(Memory& memory, const thud_config& config, bank::BankRef bank);

  void set_bank(bank::BankRef bank);
  void remove_object(Key object);
  void shift_origin(Pos by);
  void set_suspended(bool suspended);
  void set_listener(const thud_listener& listener);
  void set_occlusion(thud_source_type type, Key source, float amount);
  void stop_sound(Key id);
  void update(double dt, double real_dt);

  const bank::Bank& bank() const { return *banks_.back().bank; }
  double game_time() const { return frame_.end; }
  double audio_time() const { return audio_time_; }
  thud_stats stats() const;
  std::optional<Capacity> capacity(std::uint32_t index) const;

  // Any thread may use these four.
  const Space space;
  const Log log;
  Inbox inbox;
  std::atomic<thud_quiet_speeds> quiet_speeds{};

  std::recursive_mutex mutex;  // recursive, so that a provider that calls back is refused instead of hanging
  std::optional<command::TraceWriter> recorder;
  Owned<mixer::Mixer> mixer;  // null with no mixer
  surface::World world;
  voice::Buses buses;
  voice::Hearing hearing;
  voice::CueList cues;
  voice::Requests requests;
  voice::Voices voices;
  voice::DirectSounds direct;

 private:
  struct HeldBank {
    bank::BankRef bank;
    std::uint32_t generation;
  };

  void advance_clock(double dt, double real_dt);
  void follow_reports();
  void forget_absent_sources();
  void mix();
  void lay_out_steps(const Mail& mail);
  void release_old_banks();
  void warn_of_losses();

  Memory& memory_;
  float time_pitch_;
  Vector<HeldBank> banks_;  // the last is in use, and the others still sound
  footstep::Walkers walkers_;
  footstep::Underwater underwater_;
  contact::Bodies bodies_;
  Vector<Step> steps_;
  Step frame_;
  double physics_time_ = 0;
  double audio_time_ = 0;
  double audio_time_error_ = 0;
  float pitch_ = 1;
  std::uint32_t warned_ = 0;  // a bit for each capacity
};

}  // namespace thud::engine
