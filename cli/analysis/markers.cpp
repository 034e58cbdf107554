#include "analysis/markers.hpp"

#include <sndfile.h>

#include <algorithm>
#include <map>
#include <memory>
#include <string>

namespace thud::cli {
namespace {

constexpr std::size_t kMaxMarkers = 2500;  // libsndfile reads no more.
constexpr unsigned kMaxListBytes = 1U << 20;

// This is SF_CUES with more room.
struct CuePoints {
  std::uint32_t count;
  SF_CUE_POINT points[kMaxMarkers];
};

std::uint32_t little_endian_at(std::string_view bytes, std::size_t at) {
  std::uint32_t number = 0;
  for (std::size_t i = 4; i-- > 0;) number = number << 8 | static_cast<unsigned char>(bytes[at + i]);
  return number;
}

// A region is a cue point with an `ltxt` entry, which libsndfile does not interpret: "ltxt", its size, the
// cue point's id, and the length in frames.
std::map<std::uint32_t, std::uint32_t> region_lengths(SNDFILE* file) {
  std::map<std::uint32_t, std::uint32_t> lengths;
  const SF_CHUNK_INFO wanted{"LIST", 4, 0, nullptr};
  for (SF_CHUNK_ITERATOR* list = sf_get_chunk_iterator(file, &wanted); list != nullptr;
       list = sf_next_chunk_iterator(list)) {
    SF_CHUNK_INFO chunk{};
    if (sf_get_chunk_size(list, &chunk) != SF_ERR_NO_ERROR || chunk.datalen > kMaxListBytes) continue;
    std::string bytes(chunk.datalen, '\0');
    chunk.data = bytes.data();
    if (sf_get_chunk_data(list, &chunk) != SF_ERR_NO_ERROR || !bytes.starts_with("adtl")) continue;
    for (std::uint64_t at = 4; at + 16 <= bytes.size();
         at += 8 + (little_endian_at(bytes, at + 4) + 1ULL) / 2 * 2) {
      if (bytes.compare(at, 4, "ltxt") == 0)
        lengths[little_endian_at(bytes, at + 8)] = little_endian_at(bytes, at + 12);
    }
  }
  return lengths;
}

}  // namespace

std::vector<Cut> read_markers(const std::filesystem::path& file) {
  SF_INFO info{};
#ifdef _WIN32
  SNDFILE* opened = sf_wchar_open(file.c_str(), SFM_READ, &info);
#else
  SNDFILE* opened = sf_open(file.c_str(), SFM_READ, &info);
#endif
  const std::unique_ptr<SNDFILE, decltype(&sf_close)> sound(opened, sf_close);
  const auto cues = std::make_unique<CuePoints>();
  if (!sound || sf_command(sound.get(), SFC_GET_CUE, cues.get(), sizeof(CuePoints)) != SF_TRUE) return {};
  std::map<std::uint32_t, std::uint32_t> lengths = region_lengths(sound.get());
  std::vector<Cut> markers;
  for (std::size_t i = 0; i < std::min<std::size_t>(cues->count, kMaxMarkers); ++i) {
    const SF_CUE_POINT& point = cues->points[i];
    const double start = point.sample_offset;
    markers.push_back({start / info.samplerate, (start + lengths[point.indx]) / info.samplerate});
  }
  std::ranges::sort(markers, {}, &Cut::start);
  return markers;
}

}  // namespace thud::cli
