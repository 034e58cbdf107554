// The fixed pool of voices: who gets one, who loses one, and when each ends. It runs on the game's clock
// alone, so its cues are the same with no mixer.
#pragma once

#include <array>
#include <span>

#include "base/capacity.hpp"
#include "base/keyed_pool.hpp"
#include "base/step.hpp"
#include "thud/engine.h"
#include "voice/buses.hpp"
#include "voice/clip_chooser.hpp"
#include "voice/cue_list.hpp"

namespace thud::voice {

class Voices {
 public:
  struct Counts {
    std::uint64_t plays = 0;
    std::uint64_t steals = 0;
  };

  // `output` is null with no mixer.
  Voices(Memory& memory, const thud_config& config, Buses& buses, const Hearing& hearing, CueList& cues,
         Output* output);

  // One-shots go on from the old bank, and the game's own loops move to the new.
  void set_bank(const bank::Bank& bank, std::uint32_t generation);
  bool uses_bank(std::uint32_t generation) const;

  // Between updates. They take effect in the next.
  Voice* find(std::uint64_t key) { return pool_.find(key); }
  void stop(Voice& voice);
  void stop_direct_loops();
  void finish(std::uint64_t id);

  // An update is these three in turn. `pitch` bends every sound.
  void begin_update(const Step& frame, float pitch, bool suspended);
  void keep_loop(const voice::Request& request);  // for each contact's loop; those left out end
  void end_update(std::span<const voice::Request> requests);

  std::uint32_t sounding() const { return buses_[0].voices; }
  std::uint32_t waiting() const { return static_cast<std::uint32_t>(pool_.size()) - sounding(); }
  Counts counts() const { return counts_; }

  Capacity capacity;
  Capacity waiting_capacity;

 private:
  // Who matters more: a higher priority, then the more audible.
  struct Rank {
    int priority;
    float audibility;
    std::uint64_t key;

    auto operator<=>(const Rank&) const = default;
  };

  struct Candidate {
    Rank rank;
    const voice::Request* request;  // null for a waiting loop
  };

  struct Refusal {
    Name sound = kNoName;
    const char* why = nullptr;
  };

  Voice voice_for(const voice::Request& request) const;
  Rank rank_of(const Voice& voice) const;
  bool is_paused(const voice::Request& request) const { return suspended_ || buses_[request.bus].paused; }
  static bool has_ended(const Voice& voice, double time);
  static void age(Voice& voice, double time);
  void refresh(Voice& voice);
  void consider(const voice::Request& request);
  void admit(const voice::Request& request, Rank rank);
  void vary(Voice& voice);
  void start(Voice& voice);
  const char* make_room(const voice::Request& request, Rank rank);
  const char* meet_limits(const voice::Request& request, Rank rank);
  Voice* holder(std::uint64_t key);
  bool is_at_limit(const bank::Sound& sound);
  template <typename Test>
  bool steal_among(Rank thief, double time, Test test);
  bool steal_weakest(Rank thief, double time);
  bool steal(Voice& victim, Rank thief, double time);
  void silence(Voice& voice, double time, float fade);
  void release(Voice& voice);
  void sound(Voice& voice);
  void drop(const voice::Request& request, const char* why);

  std::uint64_t seed_;
  bool explain_;
  Buses& buses_;
  const Hearing& hearing_;
  CueList& cues_;
  Output* output_;
  const bank::Bank* bank_ = nullptr;
  std::uint32_t generation_ = 0;

  KeyedPool<Voice> pool_;
  ClipChooser chooser_;
  Vector<Candidate> candidates_;
  Vector<std::uint64_t>
      holders_;  // keys of those that have had a voice in this update: waiting loops may be many
  std::array<Refusal, 32> refusals_{};  // of this update, by their sounds' ids
  Vector<Rank> victims_;                // the weakest last; filled once an update needs one
  bool victims_ranked_ = false;
  Step frame_;
  float pitch_ = 1;
  bool suspended_ = false;
  std::uint64_t last_key_ = 0;
  Counts counts_;
};

}  // namespace thud::voice
