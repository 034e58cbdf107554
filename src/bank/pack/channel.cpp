#include "bank/pack/channel.hpp"

#include <algorithm>
#include <cmath>
#include <new>
#include <optional>

#include "bank/pack/bytes.hpp"
#include "bank/pack/vorbis_stream.hpp"
#include "base/failure.hpp"

namespace thud::bank {
namespace {

// The error that Vorbis leaves at a loop's seam is spread over this many frames on each side.
constexpr std::uint32_t kSeamFrames = 128;

float full_scale_of(std::size_t width) { return std::ldexp(1.0F, static_cast<int>(8 * width - 1)); }

// The samples as integers of `width` bytes, unless one would change.
std::optional<std::string> as_integers(const std::vector<float>& samples, std::size_t width) {
  const float full_scale = full_scale_of(width);
  std::string bytes;
  for (const float sample : samples) {
    const float scaled = sample * full_scale;
    if (scaled != std::floor(scaled) || scaled < -full_scale || scaled >= full_scale) return std::nullopt;
    const auto whole = static_cast<std::int32_t>(scaled);
    bytes.append(reinterpret_cast<const char*>(&whole), width);
  }
  return bytes;
}

std::vector<float> from_integers(std::string_view bytes, std::size_t width) {
  const float step = 1 / full_scale_of(sizeof(std::int32_t));
  std::vector<float> samples(bytes.size() / width);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    std::int32_t whole = 0;  // the bytes go into its top, where their sign is its sign
    std::memcpy(reinterpret_cast<char*>(&whole) + sizeof whole - width, &bytes[i * width], width);
    samples[i] = static_cast<float>(whole) * step;
  }
  return samples;
}

EncodedChannel without_loss(const std::vector<float>& samples) {
  if (auto bytes = as_integers(samples, 2)) return {Encoding::kInt16, std::move(*bytes)};
  if (auto bytes = as_integers(samples, 3)) return {Encoding::kInt24, std::move(*bytes)};
  return {Encoding::kFloat, {reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(float)}};
}

std::string ogg_file_of(const Clip& clip, const std::vector<float>& samples, const PackHooks& hooks) {
  struct Sink {
    std::string bytes;
    bool out_of_memory = false;
  } sink;
  // No exception may pass through the encoder, which may be written in C.
  const auto append = [](void* user, const void* data, std::size_t size) {
    auto& into = *static_cast<Sink*>(user);
    try {
      into.bytes.append(static_cast<const char*>(data), size);
    } catch (const std::bad_alloc&) {
      into.out_of_memory = true;
    }
    return !into.out_of_memory;
  };
  const thud_audio audio{sizeof audio, samples.data(), clip.pcm.frames, 1, kVorbisRate};
  const bool encoded = hooks.encode(hooks.user, clip.path.c_str(), &audio, append, &sink);
  if (sink.out_of_memory) throw std::bad_alloc();
  if (!encoded)
    throw Failure(THUD_ERROR_DATA, "\"%s\" could not be compressed; make a lossless pack", clip.path.c_str());
  return std::move(sink.bytes);
}

// Vorbis drops what is too quiet to hear, and a bank may turn a quiet file up, so each is encoded at full
// scale.
EncodedChannel as_vorbis(const Clip& clip, const std::vector<float>& samples, const PackHooks& hooks) {
  const auto [lowest, highest] = std::ranges::minmax(samples);
  const float peak = std::max(-lowest, highest);
  std::vector<float> normalised = samples;
  for (float& sample : normalised) sample = peak > 0 ? sample / peak : 0;
  const std::optional<std::string> stream =
      vorbis_stream_of(ogg_file_of(clip, normalised, hooks), clip.pcm.frames);
  if (!stream) {
    throw Failure(
        THUD_ERROR_DATA,
        "\"%s\" was not encoded as libvorbis 1.3 does it in mono at 44100 Hz and quality 0, 0.2, 0.5 or 0.8; "
        "use that library, or make a lossless pack",
        clip.path.c_str());
  }
  EncodedChannel channel{Encoding::kVorbis};
  for (const float value : {peak, samples[clip.pcm.loop_start], samples[clip.pcm.loop_end - 1]})
    append_number<float>(channel.bytes, value);
  channel.bytes += *stream;
  return channel;
}

// Bends the decoded samples around one frame so that it has its original value. Done to the frames on each
// side of a loop's seam, this makes the loop join as it did before it was compressed.
void restore_frame(std::vector<float>& samples, std::size_t frame, float original, std::size_t reach) {
  const float error = original - samples[frame];
  for (std::size_t distance = 1; distance < reach; ++distance) {
    const float share = error * static_cast<float>(reach - distance) / static_cast<float>(reach);
    if (distance <= frame) samples[frame - distance] += share;
    if (frame + distance < samples.size()) samples[frame + distance] += share;
  }
  samples[frame] = original;
}

std::vector<float> from_vorbis(std::string_view bytes, const Pcm& pcm) {
  ByteReader in(bytes);
  const auto peak = in.number<float>();
  const auto loop_first = in.number<float>();
  const auto loop_last = in.number<float>();
  std::vector<float> samples = decode_vorbis_stream(in, pcm.frames);
  for (float& sample : samples) sample *= peak;
  const std::size_t reach = std::min(kSeamFrames, (pcm.loop_end - pcm.loop_start) / 2);
  restore_frame(samples, pcm.loop_start, loop_first, reach);
  restore_frame(samples, pcm.loop_end - 1, loop_last, reach);
  return samples;
}

std::vector<float> samples_of(Encoding encoding, std::string_view bytes, const Pcm& pcm) {
  const auto holds = [&](std::size_t width) { return bytes.size() == pcm.frames * width; };
  if (encoding == Encoding::kVorbis) return from_vorbis(bytes, pcm);
  if (encoding == Encoding::kInt16 && holds(2)) return from_integers(bytes, 2);
  if (encoding == Encoding::kInt24 && holds(3)) return from_integers(bytes, 3);
  if (encoding != Encoding::kFloat || !holds(sizeof(float))) throw BadPack();
  std::vector<float> samples(pcm.frames);
  std::memcpy(samples.data(), bytes.data(), bytes.size());
  return samples;
}

}  // namespace

EncodedChannel encode_channel(const Clip& clip, const std::vector<float>& samples, const PackHooks& hooks) {
  EncodedChannel exact = without_loss(samples);
  if (hooks.encode == nullptr) return exact;
  EncodedChannel compressed = as_vorbis(clip, samples, hooks);
  return compressed.bytes.size() < exact.bytes.size() ? compressed : exact;
}

std::vector<float> decode_channel(Encoding encoding, std::string_view bytes, const Pcm& pcm) {
  std::vector<float> samples = samples_of(encoding, bytes, pcm);
  for (float& sample : samples) {
    if (!std::isfinite(sample)) throw BadPack();
    sample = std::clamp(sample, -kLargestSample, kLargestSample);
  }
  return samples;
}

}  // namespace thud::bank
