// Where the deciding code leaves the sounds that it wants in one update, and says why it wants no others.
#pragma once

#include <span>

#include "base/capacity.hpp"
#include "voice/buses.hpp"
#include "voice/cue_list.hpp"
#include "voice/hearing.hpp"

namespace thud::voice {

class Requests {
 public:
  struct Ranked {
    Rank rank;
    Request request;
  };

  Requests(Memory& memory, const thud_config& config, const Hearing& hearing, const Buses& buses,
           CueList& cues);

  void begin_update(double audio_time);

  // Asks for a one-shot. Its noise cue is sent at once, whether or not it is heard or gets a voice.
  void add(Request request);

  // Sends only the noise cue of a sound, for AI hearing.
  void add_noise(const Request& request);

  // Gives the `drop` cue of a sound that is not played. `why` is a static word that docs/cues.md lists.
  void explain(const Request& request, const char* why);
  bool explains() const { return cues_.explains(); }

  // Counts and explains a sound that was lost because `store` was full.
  void lose(const Request& request, Capacity& store);

  // The same for a store of sounds that wait for a voice. If it holds many more than there are voices, then
  // what it turns away could not have had one, and it is max_voices that the game would have to raise.
  void lose_waiting(const Request& request, Capacity& store);

  // Whether so many noises have been sent in this update that one that can wait, such as a loop's, should.
  bool is_noisy() const { return cues_.is_half_full_of_noises(); }

  const Earshot& earshot() const { return hearing_.earshot(); }

  // The rank of a sound that has not started yet.
  Rank rank_of(const Request& request) const { return rank_of(request, hearing_.hear(request)); }

  std::span<const Ranked> one_shots() const { return one_shots_; }

  Capacity capacity;
  Capacity voice_capacity;

 private:
  Rank rank_of(const Request& request, const Heard& heard) const;

  const Hearing& hearing_;
  const Buses& buses_;
  CueList& cues_;
  Vector<Ranked> one_shots_;
  double audio_time_ = 0;
  bool is_heap_ = false;
};

}  // namespace thud::voice
