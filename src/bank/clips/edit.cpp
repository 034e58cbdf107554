#include "bank/clips/edit.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "base/range.hpp"

namespace thud::bank {
namespace {

// A cut through a sound would click. These fades are long enough to prevent that, and too short to blunt an
// attack.
constexpr double kCutFadeInSeconds = 0.002;
constexpr double kCutFadeOutSeconds = 0.005;

std::uint32_t frames_in(double seconds, const Pcm& pcm, std::uint32_t most) {
  return static_cast<std::uint32_t>(std::min<double>(std::round(seconds * pcm.rate), most));
}

template <typename Iterator>
void fade_up_from(Iterator edge, std::uint32_t frames) {
  for (std::uint32_t i = 0; i < frames; ++i) *edge++ *= static_cast<float>(i) / static_cast<float>(frames);
}

// Blends the first frames of the loop into its last ones, at equal power. The loop must then start after
// them.
void cross_fade(std::span<float> loop, std::uint32_t frames) {
  const std::span<float> tail = loop.last(frames);
  for (std::uint32_t i = 0; i < frames; ++i) {
    const float angle =
        std::numbers::pi_v<float> / 2 * static_cast<float>(i + 1) / static_cast<float>(frames);
    tail[i] = tail[i] * std::cos(angle) + loop[i] * std::sin(angle);
  }
}

// The file's own loop points hold if they lie inside the cut. Otherwise the whole cut loops.
Pcm pcm_of_cut(const Pcm& file, FrameSpan cut) {
  const bool keeps_loop = file.loop_start >= cut.first && file.loop_end <= cut.first + cut.count;
  return {.frames = cut.count,
          .rate = file.rate,
          .loop_start = keeps_loop ? file.loop_start - cut.first : 0,
          .loop_end = keeps_loop ? file.loop_end - cut.first : cut.count};
}

}  // namespace

FrameSpan span_of(const Clip& file, const ClipEdit& edit) {
  const Pcm& pcm = file.pcm;
  const std::uint32_t end = edit.end ? frames_in(*edit.end, pcm, pcm.frames) : pcm.frames;
  const std::uint32_t first = frames_in(edit.start, pcm, end);
  return {first, end - first};
}

bool changes_nothing(const Clip& file, const ClipEdit& edit) {
  return span_of(file, edit).count == file.pcm.frames && edit.volume_db == 0 && edit.loop_fade == 0 &&
         !(edit.stereo && file.is_stereo);
}

Clip edited(const Clip& file, const ClipEdit& edit) {
  const FrameSpan cut = span_of(file, edit);
  Clip clip{.path = file.path,
            .pcm = pcm_of_cut(file.pcm, cut),
            .is_stereo = edit.stereo && file.is_stereo,
            .is_edited = true};
  Pcm& pcm = clip.pcm;
  const std::uint32_t loop_frames = pcm.loop_end - pcm.loop_start;
  const std::uint32_t blended = frames_in(edit.loop_fade, pcm, loop_frames / 2);
  const bool fades_in = !edit.loops && cut.first > 0;
  const bool fades_out = !edit.loops && cut.first + cut.count < file.pcm.frames;
  const float gain = gain_from_db(edit.volume_db);

  const auto edit_channel = [&](const std::vector<float>& whole, std::vector<float>& part) -> const float* {
    if (whole.empty()) return nullptr;  // the bank has no audio
    part.assign(whole.begin() + cut.first, whole.begin() + cut.first + cut.count);
    for (float& sample : part) sample = std::clamp(sample * gain, -kLargestSample, kLargestSample);
    if (fades_in) fade_up_from(part.begin(), frames_in(kCutFadeInSeconds, pcm, cut.count / 2));
    if (fades_out) fade_up_from(part.rbegin(), frames_in(kCutFadeOutSeconds, pcm, cut.count / 2));
    cross_fade(std::span(part).subspan(pcm.loop_start, loop_frames), blended);
    return part.data();
  };
  pcm.samples = edit_channel(file.samples, clip.samples);
  if (clip.is_stereo) pcm.side = edit_channel(file.side, clip.side);
  pcm.loop_start += blended;
  return clip;
}

}  // namespace thud::bank
