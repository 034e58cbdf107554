// Reading and measuring clips, for the designer's commands.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace thud::cli {

struct MonoClip {
  std::vector<float> samples;
  double rate = 0;
};

// Throws BadInput.
MonoClip load_mono(const std::string& path);

bool has_audio_extension(const std::filesystem::path& path);

// Those under a folder, in order, without hidden ones.
std::vector<std::filesystem::path> audio_files_in(const std::filesystem::path& folder);

float peak_of(std::span<const float> samples);

// LUFS of the loudest 400 ms.
double loudness_of(std::span<const float> samples, std::uint32_t rate);

// The power in each bin up to half the rate, of samples padded with zeros to `size`, which is even.
std::vector<float> power_spectrum(std::span<const float> samples, std::size_t size);

}  // namespace thud::cli
