// Vorbis as a pack stores it: the audio packets alone, with the number of one of four sets of headers that
// the runtime holds. Headers take 4 kB, which is more than a footstep's audio. They are also where a decoder
// is most easily misled, since they size its tables, so a pack is never allowed to bring its own.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bank/pack/bytes.hpp"

namespace thud::bank {

// Every clip is encoded as if it had this rate, since other rates have other headers. Its true rate is stored
// beside it.
inline constexpr std::uint32_t kVorbisRate = 44100;

// Empty unless the Ogg file has one of the known sets of headers and decodes to at least so many frames.
std::optional<std::string> vorbis_stream_of(std::string_view ogg_file, std::uint32_t frames);

// Decodes all that is left in `in`. Throws BadPack if that gives fewer frames.
std::vector<float> decode_vorbis_stream(ByteReader& in, std::uint32_t frames);

}  // namespace thud::bank
