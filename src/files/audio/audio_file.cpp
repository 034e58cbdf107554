#include "files/audio/audio_file.hpp"

#include <sndfile.h>

#include <array>
#include <fstream>
#include <memory>

#include "files/boundary.hpp"

namespace thud::files {
namespace {

constexpr std::size_t kMaxSamples = 2 * std::size_t{THUD_MAX_CLIP_FRAMES};  // in all channels together
constexpr sf_count_t kFramesReadAtOnce = 4096;

SNDFILE* open_audio(const std::filesystem::path& path, SF_INFO& info) {
#ifdef _WIN32
  return sf_wchar_open(path.c_str(), SFM_READ, &info);
#else
  return sf_open(path.c_str(), SFM_READ, &info);
#endif
}

[[noreturn]] void explain_refusal(const std::filesystem::path& path, std::string reason) {
  std::array<char, 40> start{};
  std::ifstream(path, std::ios::binary).read(start.data(), start.size() - 1);
  if (std::string_view(start.data()).starts_with("version https://git-lfs")) {
    throw FileError("is a Git LFS pointer and not the audio; run `git lfs pull`");
  }
  if (reason.ends_with('.')) reason.pop_back();
  throw FileError("cannot be decoded (" + reason + "); export it as WAV, AIFF, FLAC, Ogg, Opus or MP3");
}

}  // namespace

Decoded decode(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored))
    throw FileError("is not a file; check the path", THUD_ERROR_FILE);
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, decltype(&sf_close)> file(open_audio(path, info), sf_close);
  if (!file) explain_refusal(path, sf_strerror(nullptr));

  // A header may promise more frames than the file has, or not know, so they are counted as they come.
  Decoded decoded;
  const auto channels = static_cast<std::size_t>(info.channels);
  std::vector<float> block(kFramesReadAtOnce * channels);
  const bool known_too_long = info.frames > THUD_MAX_CLIP_FRAMES && info.frames != SF_COUNT_MAX;
  while (const sf_count_t frames = sf_readf_float(file.get(), block.data(), kFramesReadAtOnce)) {
    if (known_too_long || decoded.samples.size() + frames * channels > kMaxSamples) {
      throw FileError("is longer than the limit of 33554432 frames, or twice that many samples; trim it");
    }
    decoded.samples.insert(decoded.samples.end(), block.begin(), block.begin() + frames * info.channels);
  }
  thud_audio_init(&decoded.audio, sizeof decoded.audio);
  decoded.audio.frames = static_cast<std::uint32_t>(decoded.samples.size() / channels);
  decoded.audio.channels = static_cast<std::uint32_t>(channels);
  decoded.audio.sample_rate = static_cast<std::uint32_t>(info.samplerate);
  SF_INSTRUMENT instrument{};
  if (sf_command(file.get(), SFC_GET_INSTRUMENT, &instrument, sizeof instrument) == SF_TRUE &&
      instrument.loop_count > 0) {
    decoded.audio.loop_start = instrument.loops[0].start;
    decoded.audio.loop_end = instrument.loops[0].end;
  }
  return decoded;
}

}  // namespace thud::files
