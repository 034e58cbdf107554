// Reads and measures clips for the designer's commands.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "thud/bank.h"

namespace thud::cli {

// A decoded file, with all its channels.
class AudioFile {
 public:
  // Throws BadInput if the file cannot be decoded, is empty, or has a sample that is not finite.
  explicit AudioFile(const std::string& path);

  const thud_audio& audio() const { return *audio_; }

 private:
  std::shared_ptr<thud_audio> audio_;
};

struct MonoClip {
  std::vector<float> samples;
  double rate = 0;
};

// Averages the channels. It throws as AudioFile does.
MonoClip load_mono(const std::string& path);

bool has_audio_extension(const std::filesystem::path& path);

// Returns the audio files under a folder, sorted, without hidden ones.
std::vector<std::filesystem::path> audio_files_in(const std::filesystem::path& folder);

float peak_of(std::span<const float> samples);

// Returns the loudness of the loudest 400 ms, in LUFS.
double loudness_of(std::span<const float> samples, std::uint32_t rate);

// Returns the power in each bin up to half the rate. The samples are padded with zeros to `size`, which is
// even.
std::vector<float> power_spectrum(std::span<const float> samples, std::size_t size);

}  // namespace thud::cli
