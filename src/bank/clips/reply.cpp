#include "bank/clips/reply.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "bank/clips/mix_down.hpp"

namespace thud::bank {
namespace {

constexpr std::uint32_t kMaxClipChannels = 64;

const char* problem_with(const thud_audio& audio, const thud_reply& reply) {
  if (audio.frames == 0) return "has no audio in it; export it again";
  if (audio.frames > THUD_MAX_CLIP_FRAMES) return "is longer than the limit of 33554432 frames; trim it";
  if (audio.frames > reply.frames_left) return kPastBankLimit;
  if (audio.channels == 0 || audio.channels > kMaxClipChannels) {
    return "must have from 1 to 64 channels; export it as mono";
  }
  if (audio.sample_rate < kLowestClipRate || audio.sample_rate > kHighestClipRate) {
    return "has a rate outside 1000 to 768000 Hz; export it at 48000";
  }
  if (!reply.keep_samples) return "";
  if (audio.samples == nullptr) return "came with no samples; give them, or load the bank without audio";
  const std::span samples(audio.samples, std::size_t{audio.frames} * audio.channels);
  const bool finite = std::ranges::all_of(samples, [](float sample) { return std::isfinite(sample); });
  return finite ? "" : "holds a sample that is not finite; export it again";
}

}  // namespace

void take_audio(const thud_audio& audio, thud_reply& reply) {
  reply.error = problem_with(audio, reply);
  if (!reply.error.empty()) return;

  Clip& clip = reply.clip.emplace();
  clip.pcm = {.frames = audio.frames, .rate = audio.sample_rate, .loop_end = audio.frames};
  clip.is_stereo = audio.channels == 2;
  if (audio.loop_start < std::min(audio.loop_end, audio.frames)) {
    clip.pcm.loop_start = audio.loop_start;
    clip.pcm.loop_end = std::min(audio.loop_end, audio.frames);
  }
  if (reply.keep_samples) mix_down(audio, clip);
}

}  // namespace thud::bank
