#include "bank/pack/bytes.hpp"
#include "bank/pack/channel.hpp"
#include "bank/pack/pack.hpp"

namespace thud::bank {
namespace {

// So much of the signature marks a pack, even one whose line ends were changed.
constexpr std::size_t kRecognisedBytes = 5;

class PackReader {
 public:
  PackReader(std::string_view data, Bank& bank) : data_(data), in_(data), bank_(bank) {}

  void read() {
    read_header();
    bank_.text = in_.text();
    for (std::uint32_t left = in_.number(); left > 0; --left) read_clip();
    if (bank_.has_audio && !has_audio_ && !bank_.clips.empty()) {
      throw BadPack{"the pack was made without audio; load it without audio, or pack the bank again"};
    }
    for (std::uint32_t left = in_.number(); left > 0; --left) read_pattern();
    // Decoding comes last, so that a pack that is past a limit is refused before it takes time or memory.
    for (const StoredChannel& channel : channels_)
      *channel.samples = decode_channel(channel.encoding, channel.bytes, *channel.pcm);
    for (Clip& clip : bank_.clips) clip.pcm.samples = clip.samples.empty() ? nullptr : clip.samples.data();
  }

 private:
  struct StoredChannel {
    Encoding encoding;
    std::string_view bytes;
    const Pcm* pcm;
    std::vector<float>* samples;
  };

  void read_header() {
    if (in_.bytes(kPackSignature.size()) != kPackSignature) throw BadPack();
    format_ = in_.number();
    if (format_ > kPackFormat)
      throw BadPack{"the pack's format is newer than this Thud's, which is 2; update Thud"};
    Checksum checksum;
    const std::size_t end = data_.size() - sizeof checksum.value;
    checksum.add(data_.substr(0, end));
    if (ByteReader(data_.substr(end)).number<std::uint64_t>() != checksum.value) throw BadPack();
    has_audio_ = in_.number() != 0;
  }

  void read_clip() {
    Clip& clip = bank_.clips.emplace_back();
    clip.index = static_cast<std::uint32_t>(bank_.clips.size() - 1);
    clip.path = in_.text();
    Pcm& pcm = clip.pcm;
    for (std::uint32_t* field : {&pcm.frames, &pcm.rate, &pcm.loop_start, &pcm.loop_end})
      *field = in_.number();
    clip.is_stereo = format_ >= 2 && in_.number() == 2;

    // Only a pack without audio can have clips of unknown length, whose loops are empty.
    const bool has_loop = pcm.loop_start < pcm.loop_end || (!has_audio_ && pcm.loop_start == pcm.loop_end);
    if (!has_loop || pcm.loop_end > pcm.frames || pcm.rate < kLowestClipRate || pcm.rate > kHighestClipRate)
      throw BadPack();
    frames_ += pcm.frames;
    if (pcm.frames > THUD_MAX_CLIP_FRAMES || frames_ > THUD_MAX_BANK_FRAMES ||
        bank_.clips.size() > kMaxClipsInBank) {
      throw BadPack{
          "the pack is past the limit of 65536 clips, of 33554432 frames in one, or of 134217728 in all; "
          "pack fewer or shorter ones"};
    }
    if (has_audio_) find_channel(pcm, clip.samples);
    if (has_audio_ && clip.is_stereo) find_channel(pcm, clip.side);
  }

  void find_channel(const Pcm& pcm, std::vector<float>& samples) {
    const Encoding encoding = format_ >= 2 ? static_cast<Encoding>(in_.number()) : Encoding::kFloat;
    const std::string_view bytes = format_ >= 2 ? in_.text() : in_.bytes(pcm.frames * sizeof(float));
    if (bank_.has_audio) channels_.push_back({encoding, bytes, &pcm, &samples});
  }

  void read_pattern() {
    std::vector<const Clip*>& clips = bank_.matches[std::string(in_.text())];
    for (std::uint32_t left = in_.number(); left > 0; --left) {
      const std::uint32_t index = in_.number();
      if (index >= bank_.clips.size() || clips.size() == kMaxClipsInSound) throw BadPack();
      clips.push_back(&bank_.clips[index]);
    }
  }

  std::string_view data_;
  ByteReader in_;
  Bank& bank_;
  std::uint32_t format_ = 0;
  bool has_audio_ = false;
  std::uint64_t frames_ = 0;
  std::vector<StoredChannel> channels_;
};

}  // namespace

bool is_pack(std::string_view data) { return data.starts_with(kPackSignature.substr(0, kRecognisedBytes)); }

bool read_pack(std::string_view data, Bank& bank, Report& report) {
  try {
    PackReader(data, bank).read();
    return true;
  } catch (const BadPack& problem) {
    report.add({.text = problem.text});
    return false;
  }
}

}  // namespace thud::bank
