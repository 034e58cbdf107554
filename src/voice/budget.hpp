// The limits on voices, for a sound, a bus and the whole engine, and who loses a voice when one is reached.
#pragma once

#include <array>

#include "base/keyed_pool.hpp"
#include "voice/requests.hpp"

namespace thud::voice {

// The reason that make_room gives when the engine's own limit is reached.
inline constexpr char kNoVoice[] = "no_voice";

class Budget {
 public:
  Budget(Memory& memory, std::uint32_t max_voices, KeyedPool<Voice>& pool, Buses& buses, CueList& cues);

  // Call this once the voices are up to date, and then make_room for each candidate, the strongest first.
  void begin_update(const bank::Bank& bank, double audio_time);

  // Steals weaker voices until the request is within every limit. The result is null, or else the reason that
  // there is no room. A stolen loop stays in the pool to wait, and a stolen one-shot leaves it.
  const char* make_room(const Request& request, Rank rank);

  void take(const Voice& voice);
  void release(Voice& voice);
  void silence(Voice& voice, double time, float fade);  // releases it with a stop cue, if it has a voice

  // Visits each voice that is sounding, the oldest first, which is the order that their cues must have.
  template <typename Visit>
  void for_each_sounding(Visit visit) {
    std::erase_if(holders_, [&](Holder entry) {
      Voice* const voice = holder(entry);
      if (voice != nullptr) visit(*voice);
      return voice == nullptr;
    });
  }

  Rank rank_of(const Voice& voice) const;
  std::uint64_t steals() const { return steals_; }

 private:
  struct Holder {
    std::uint64_t key;
    std::uint64_t id;
  };

  struct Refusal {
    Name sound = kNoName;
    const char* why = nullptr;
  };

  const char* meet_limits(const Request& request, Rank rank);
  Voice* holder(Holder entry) {
    Voice* const voice = pool_.find(entry.key);
    return voice != nullptr && voice->id == entry.id ? voice : nullptr;
  }
  bool is_at_limit(const bank::Sound& sound);
  template <typename Test>
  Voice* weakest_among(double time, Test test);
  bool steal(Voice* victim, Rank thief, double time);
  void evict(Voice& victim, double time, bool may_wait);

  std::uint32_t max_voices_;
  KeyedPool<Voice>& pool_;
  Buses& buses_;
  CueList& cues_;
  const bank::Bank* bank_ = nullptr;
  double audio_time_ = 0;

  // Those that have a voice, and some that have just lost theirs. Waiting loops may be many more, so limits
  // are checked against this list and not the pool.
  Vector<Holder> holders_;
  EvictionQueue victims_;
  std::array<Refusal, 32> refusals_{};  // of this update, by their sounds' ids
  std::uint64_t first_new_id_ = 0;      // Voices from this id on began in this update.
  std::uint64_t last_id_ = 0;
  std::uint64_t steals_ = 0;
};

}  // namespace thud::voice
