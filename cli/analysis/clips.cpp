#include "analysis/clips.hpp"

#include <ebur128.h>
#include <kiss_fftr.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "messages.hpp"
#include "paths.hpp"
#include "thud/files.h"

namespace thud::cli {

AudioFile::AudioFile(const std::string& path)
    : audio_(new thud_audio{.struct_size = sizeof(thud_audio)}, [](thud_audio* audio) {
        thud_audio_release(audio);
        delete audio;
      }) {
  thud_error error{};
  require_ok(thud_audio_load_file(path.c_str(), audio_.get(), &error), error);
  const std::span samples(audio_->samples, std::size_t{audio_->frames} * audio_->channels);
  if (samples.empty()) throw BadInput(path + ": has no audio in it; export it again");
  if (!std::ranges::all_of(samples, [](float sample) { return std::isfinite(sample); }))
    throw BadInput(path + ": holds a sample that is not finite; export it again");
}

MonoClip load_mono(const std::string& path) {
  const AudioFile file(path);
  const thud_audio& audio = file.audio();
  MonoClip clip{std::vector<float>(audio.frames), static_cast<double>(audio.sample_rate)};
  for (std::size_t i = 0; i < clip.samples.size() * audio.channels; ++i)
    clip.samples[i / audio.channels] += audio.samples[i] / static_cast<float>(audio.channels);
  return clip;
}

bool has_audio_extension(const std::filesystem::path& path) {
  constexpr std::array kExtensions{".wav",  ".wave", ".aif", ".aiff", ".aifc",
                                   ".flac", ".ogg",  ".oga", ".opus", ".mp3"};
  return std::ranges::count(kExtensions, lower_case(to_utf8(path.extension()))) > 0;
}

std::vector<std::filesystem::path> audio_files_in(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  std::vector<fs::path> files;
  for_each_file(folder, [&](const fs::path& file) {
    if (has_audio_extension(file)) files.push_back(file);
  });
  std::ranges::sort(files);
  return files;
}

float peak_of(std::span<const float> samples) {
  float peak = 0;
  for (const float sample : samples) peak = std::max(peak, std::abs(sample));
  return peak;
}

double loudness_of(std::span<const float> samples, std::uint32_t rate) {
  ebur128_state* meter = ebur128_init(1, rate, EBUR128_MODE_M);
  if (meter == nullptr) throw std::bad_alloc();
  double loudest = -120;
  while (!samples.empty()) {
    const std::size_t count = std::min<std::size_t>(samples.size(), rate / 10);
    ebur128_add_frames_float(meter, samples.data(), count);
    samples = samples.subspan(count);
    double now = 0;
    if (ebur128_loudness_momentary(meter, &now) == EBUR128_SUCCESS) loudest = std::max(loudest, now);
  }
  ebur128_destroy(&meter);
  return loudest;
}

std::vector<float> power_spectrum(std::span<const float> samples, std::size_t size) {
  const std::unique_ptr<kiss_fftr_state, decltype(&std::free)> plan(
      kiss_fftr_alloc(static_cast<int>(size), 0, nullptr, nullptr), std::free);
  if (!plan) throw std::bad_alloc();
  std::vector<float> padded(samples.begin(), samples.end());
  padded.resize(size);
  std::vector<kiss_fft_cpx> bins(size / 2 + 1);
  kiss_fftr(plan.get(), padded.data(), bins.data());
  std::vector<float> powers(bins.size());
  std::ranges::transform(bins, powers.begin(),
                         [](kiss_fft_cpx bin) { return bin.r * bin.r + bin.i * bin.i; });
  return powers;
}

}  // namespace thud::cli
