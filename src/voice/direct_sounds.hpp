// The sounds that the game plays itself. They wait here by name, since the bank may change before the update.
#pragma once

#include "base/keyed_pool.hpp"
#include "surface/words.hpp"
#include "thud/sounds.h"
#include "voice/voices.hpp"

namespace thud::voice {

class DirectSounds {
 public:
  DirectSounds(Memory& memory, std::uint32_t size, Space space, voice::Voices& voices)
      : capacity{"sounds played directly", "max_sounds", size},
        space_(space),
        voices_(voices),
        waiting_(memory, size) {}

  // Positions are the engine's. False if it was lost.
  bool play(const thud_sound& sound, const bank::Bank& bank, surface::Words& words);
  void set(const thud_sound& sound);
  void stop(Key id);
  void stop_loops(const bank::Bank& bank);

  void release(const bank::Bank& bank, double time, voice::Requests& requests);

  Capacity capacity;

 private:
  struct Waiting {
    std::uint64_t key;
    std::uint64_t order;
    Name surface, kind, other, walker;
    thud_sound sound;  // without its text
  };

  static const bank::KindSound* entry_of(const Waiting& waiting, const bank::Bank& bank);
  voice::Request request_for(const Waiting& waiting, const bank::Bank& bank) const;
  void apply(const thud_sound& sound, voice::Request& request) const;

  Space space_;
  voice::Voices& voices_;
  KeyedPool<Waiting> waiting_;
  std::uint64_t plays_ = 0;
};

}  // namespace thud::voice
