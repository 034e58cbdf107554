// A decoded clip of a bank.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "dsp/pcm.hpp"

namespace thud::bank {

inline constexpr std::uint32_t kMaxClipsInSound = 256;
inline constexpr std::uint32_t kMaxClipsInBank = 65536;
inline constexpr std::uint32_t kLowestClipRate = 1000;
inline constexpr std::uint32_t kHighestClipRate = 768000;

// A float file may hold any value, so samples are clamped to this, which the mixer can sum without overflow.
inline constexpr float kLargestSample = 1000;

// Either a whole audio file, or what a sound plays of one after its cut, gain and loop fade.
struct Clip {
  std::string path;            // of the file, relative to the bank, with forward slashes
  Pcm pcm;                     // its length is known even when the bank was loaded without audio
  std::vector<float> samples;  // mono
  std::vector<float> side;     // for stereo: the left channel is samples + side, and the right samples - side
  std::uint32_t index = 0;     // its place in Bank::clips
  bool is_stereo = false;      // it has a `side`, or would have had one with audio
  bool is_edited = false;      // it is made from another clip at load, so a pack need not store it
};

}  // namespace thud::bank
