// The sounds that the game plays itself. They wait here by name, since the bank may change before the update.
#pragma once

#include "base/keyed_pool.hpp"
#include "surface/name_table.hpp"
#include "thud/sounds.h"
#include "voice/voices.hpp"

namespace thud::voice {

class DirectSounds {
 public:
  DirectSounds(Memory& memory, const thud_config& config, Space space, Voices& voices, Requests& requests);

  // Positions are the engine's. The result is false if this sound or a quieter one was lost.
  bool play(const thud_sound& sound, const bank::Bank& bank, surface::NameTable& names);
  void set(const thud_sound& sound);
  void stop(Key id);
  void stop_loops(const bank::Bank& bank);

  // Hands the waiting sounds to the voices, during an update.
  void release(const bank::Bank& bank);

  bool is_playing(Key id);

  Capacity capacity;

 private:
  struct Waiting {
    std::uint64_t key;
    Name surface, kind, other, walker;
    thud_sound sound;  // without its text
  };

  bool admit(const Waiting& sound, const bank::Bank& bank);
  static const bank::KindSound* entry_of(const Waiting& waiting, const bank::Bank& bank);
  Request request_for(const Waiting& waiting, const bank::Bank& bank) const;
  void apply(const thud_sound& sound, Request& request) const;

  Space space_;
  Voices& voices_;
  Requests& requests_;
  KeyedPool<Waiting> waiting_;
  EvictionQueue weakest_;
  Vector<Waiting> lost_;  // kept for their drop cues
  std::uint64_t plays_ = 0;
};

}  // namespace thud::voice
