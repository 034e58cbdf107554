// Which of a sound's clips plays next. Each source has its own history of each sound.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>

#include "bank/sound.hpp"
#include "base/memory.hpp"
#include "base/random.hpp"

namespace thud::voice {

class ClipChooser {
 public:
  // It remembers about this many pairs of source and sound, and forgets the longest unheard.
  ClipChooser(Memory& memory, std::uint32_t histories);

  // The result is null for a sound without clips.
  const bank::Clip* choose(const bank::Sound& sound, std::uint64_t source, Random& random);

 private:
  struct History {
    std::uint64_t key = 0;
    std::uint64_t used = 0;
    std::bitset<bank::kMaxClipsInSound> dealt;               // in this round of a shuffle
    std::array<std::uint8_t, bank::kMaxAvoidLast> latest{};  // the newest first
    std::uint32_t count = 0;                                 // of those
  };

  History& history_of(std::uint64_t key);
  static std::size_t draw(const bank::Sound& sound, History& history, Random& random);

  Vector<History> histories_;
  std::uint64_t uses_ = 0;
};

}  // namespace thud::voice
