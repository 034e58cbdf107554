#include <algorithm>

#include "bank/pack/bytes.hpp"
#include "bank/pack/channel.hpp"
#include "bank/pack/pack.hpp"
#include "base/failure.hpp"

namespace thud::bank {
namespace {

void append_channel(std::string& bytes, const Clip& clip, const std::vector<float>& samples,
                    const PackHooks& hooks) {
  const EncodedChannel channel = encode_channel(clip, samples, hooks);
  append_number(bytes, channel.encoding);
  append_text(bytes, channel.bytes);
}

std::string bytes_of_clip(const Clip& clip, bool with_audio, const PackHooks& hooks) {
  std::string bytes;
  append_text(bytes, clip.path);
  const Pcm& pcm = clip.pcm;
  for (const std::uint32_t field : {pcm.frames, pcm.rate, pcm.loop_start, pcm.loop_end})
    append_number(bytes, field);
  append_number(bytes, clip.is_stereo ? 2 : 1);
  if (with_audio) append_channel(bytes, clip, clip.samples, hooks);
  if (with_audio && clip.is_stereo) append_channel(bytes, clip, clip.side, hooks);
  return bytes;
}

std::string bytes_of_patterns(const Bank& bank) {
  std::string bytes;
  append_number(bytes, bank.matches.size());
  for (const auto& [pattern, clips] : bank.matches) {
    append_text(bytes, pattern);
    append_number(bytes, clips.size());
    for (const Clip* clip : clips) append_number(bytes, clip->index);
  }
  return bytes;
}

}  // namespace

void write_pack(const Bank& bank, const PackHooks& hooks) {
  Checksum checksum;
  const auto write = [&](const std::string& bytes) {
    checksum.add(bytes);
    if (hooks.write(hooks.user, bytes.data(), bytes.size())) return;
    throw Failure(THUD_ERROR_FILE, "the pack could not be written; check that there is room for it");
  };

  std::string header(kPackSignature);
  append_number(header, kPackFormat);
  append_number(header, bank.has_audio);
  append_text(header, bank.text);
  append_number(header, std::ranges::count(bank.clips, false, &Clip::is_edited));
  write(header);
  for (const Clip& clip : bank.clips) {
    if (!clip.is_edited) write(bytes_of_clip(clip, bank.has_audio, hooks));
  }
  write(bytes_of_patterns(bank));
  std::string sum;
  append_number<std::uint64_t>(sum, checksum.value);
  write(sum);
}

}  // namespace thud::bank
