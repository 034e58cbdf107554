#include "bank/pack/vorbis_stream.hpp"

#include <span>

#include "bank/pack/vorbis_decoder.hpp"

namespace thud::bank {
namespace {

// The headers that libvorbis 1.3.7 writes for mono at 44100 Hz at the qualities 0, 0.2, 0.5 and 0.8, as Ogg
// pages. Stored packs depend on them, so sets may be added at the end but never changed.
constexpr unsigned char kVorbisHeaders[] = {
#include "vorbis_headers.inc"
};

constexpr std::size_t kHeadersInSet = 3;  // identification, comments and setup

// Under those headers, each packet after the first gives from 128 to 1024 frames.
constexpr std::size_t kFewestFramesInPacket = 128;
constexpr std::size_t kMostFramesInPacket = 1024;
constexpr std::size_t kSparePackets = 16;  // more than an encoder adds at the two ends

// Ogg cuts a packet into segments of this size and ends it with a shorter one. A page has as many segments at
// most.
constexpr std::size_t kFullSegment = 255;
constexpr std::size_t kPageHeaderBytes = 26;  // before the count of segments

using Packets = std::vector<std::string>;

Packets packets_in(std::string_view ogg_file) {
  Packets packets(1);
  for (ByteReader in(ogg_file); !in.at_end();) {
    if (!in.bytes(kPageHeaderBytes).starts_with("OggS")) throw BadPack();
    for (const char segment : in.bytes(in.number<std::uint8_t>())) {
      const auto size = static_cast<unsigned char>(segment);
      packets.back().append(in.bytes(size));
      if (size < kFullSegment) packets.emplace_back();
    }
  }
  packets.pop_back();
  return packets;
}

Packets known_headers() {
  return packets_in({reinterpret_cast<const char*>(kVorbisHeaders), sizeof kVorbisHeaders});
}

// A packet's length as Ogg writes it: the sizes of its segments.
std::string segments_of(std::string_view packet) {
  return std::string(packet.size() / kFullSegment, '\xFF') + static_cast<char>(packet.size() % kFullSegment);
}

std::string_view take_packet(ByteReader& in) {
  std::size_t size = 0;
  for (std::size_t segments = 0; segments < kFullSegment; ++segments) {
    const auto segment = in.number<std::uint8_t>();
    size += segment;
    if (segment < kFullSegment) return in.bytes(size);
  }
  throw BadPack();
}

// The decoder reads only Ogg, so each packet is given a page of its own. It checks no page's checksum, and a
// position of -1 means that none is given.
void append_page(std::string& ogg_file, std::string_view packet) {
  const char flags = ogg_file.empty() ? 2 : 0;  // 2 marks the first page
  const std::size_t start = ogg_file.size();
  ogg_file.append({'O', 'g', 'g', 'S', 0, flags});
  append_number<std::int64_t>(ogg_file, -1);
  ogg_file.resize(start + kPageHeaderBytes);
  const std::string segments = segments_of(packet);
  append_number<std::uint8_t>(ogg_file, segments.size());
  ogg_file.append(segments).append(packet);
}

std::optional<std::size_t> set_of_headers(const Packets& packets) {
  const Packets known = known_headers();
  for (std::size_t first = 0; first < known.size() && packets.size() >= kHeadersInSet;
       first += kHeadersInSet) {
    if (packets[0] == known[first] && packets[2] == known[first + 2]) return first / kHeadersInSet;
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> vorbis_stream_of(std::string_view ogg_file, std::uint32_t frames) {
  try {
    const Packets packets = packets_in(ogg_file);
    const std::optional<std::size_t> set = set_of_headers(packets);
    if (!set) return std::nullopt;
    std::string stream;
    append_number(stream, *set);
    for (const std::string& packet : std::span(packets).subspan(kHeadersInSet))
      stream.append(segments_of(packet)).append(packet);
    // A pack that would not load must not be written.
    ByteReader trial(stream);
    decode_vorbis_stream(trial, frames);
    return stream;
  } catch (const BadPack&) {
    return std::nullopt;
  }
}

std::vector<float> decode_vorbis_stream(ByteReader& in, std::uint32_t frames) {
  const Packets known = known_headers();
  const std::size_t set = in.number();
  if (set >= known.size() / kHeadersInSet) throw BadPack();
  std::string ogg_file;
  for (const std::string& header : std::span(known).subspan(set * kHeadersInSet, kHeadersInSet))
    append_page(ogg_file, header);

  // The count of packets must fit the count of frames, so that neither can ask for much memory with little
  // data.
  std::size_t packets = 0;
  for (; !in.at_end(); ++packets) {
    if (packets > frames / kFewestFramesInPacket + kSparePackets) throw BadPack();
    append_page(ogg_file, take_packet(in));
  }
  if (packets * kMostFramesInPacket < frames) throw BadPack();
  std::vector<float> samples(frames);
  if (!decode_ogg_vorbis(ogg_file, samples)) throw BadPack();
  return samples;
}

}  // namespace thud::bank
