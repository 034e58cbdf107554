// How one channel of a clip is stored in a pack.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bank/pack/pack.hpp"

namespace thud::bank {

// Packs store these numbers.
enum class Encoding : std::uint32_t { kFloat = 0, kInt16 = 1, kInt24 = 2, kVorbis = 3 };

struct EncodedChannel {
  Encoding encoding = Encoding::kFloat;
  std::string bytes;
};

// Gives the smallest encoding that loses nothing, or Vorbis if there is an encoder and that is smaller still.
EncodedChannel encode_channel(const Clip& clip, const std::vector<float>& samples, const PackHooks& hooks);

// Gives exactly `pcm.frames` samples, none beyond kLargestSample, or throws BadPack.
std::vector<float> decode_channel(Encoding encoding, std::string_view bytes, const Pcm& pcm);

}  // namespace thud::bank
