#include "bank/pack/pack.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace thud::bank {
namespace {

static_assert(std::endian::native == std::endian::little, "packs are little-endian");

// As PNG's, it shows a transfer that changed line ends or dropped the eighth bit.
constexpr std::string_view kMagic = "\x89THUD\r\n\x1A";
constexpr std::uint32_t kPackFormat = 1;

// FNV-1a.
struct Checksum {
  std::uint64_t value = 0xcbf29ce484222325ULL;

  void add(std::string_view bytes) {
    for (const char byte : bytes) value = (value ^ static_cast<unsigned char>(byte)) * 0x100000001b3ULL;
  }
};

struct Damaged {
  const char* text = "the pack is damaged or cut short; copy it as a binary file, or run `thud pack` again";
};

class PackReader {
 public:
  explicit PackReader(std::string_view data) : rest_(data) {}

  std::string_view bytes(std::size_t count) {
    if (count > rest_.size()) throw Damaged();
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  template <typename T = std::uint32_t>
  T number() {
    T value = 0;
    std::memcpy(&value, bytes(sizeof value).data(), sizeof value);
    return value;
  }

  std::string text() { return std::string(bytes(number())); }

 private:
  std::string_view rest_;
};

class PackWriter {
 public:
  PackWriter(thud_write_fn write, void* user) : write_(write), user_(user) {}

  void bytes(const void* data, std::size_t count) {
    checksum_.add({static_cast<const char*>(data), count});
    accepted_ = accepted_ && (count == 0 || write_(user_, data, count));
  }

  void number(std::size_t value) {
    const auto word = static_cast<std::uint32_t>(value);
    bytes(&word, sizeof word);
  }

  void text(std::string_view value) {
    number(value.size());
    bytes(value.data(), value.size());
  }

  bool finish() {
    const std::uint64_t sum = checksum_.value;
    bytes(&sum, sizeof sum);
    return accepted_;
  }

 private:
  thud_write_fn write_;
  void* user_;
  Checksum checksum_;
  bool accepted_ = true;
};

void read_clip(PackReader& in, bool packed_audio, std::uint64_t& frames, Bank& bank) {
  Clip& clip = bank.clips.emplace_back();
  clip.index = static_cast<std::uint32_t>(bank.clips.size() - 1);
  clip.path = in.text();
  Pcm& pcm = clip.pcm;
  for (std::uint32_t* field : {&pcm.frames, &pcm.rate, &pcm.loop_start, &pcm.loop_end}) *field = in.number();
  const bool loop_fits = pcm.loop_end <= pcm.frames && (pcm.loop_start < pcm.loop_end || !packed_audio);
  if (!loop_fits || pcm.loop_start > pcm.loop_end || pcm.rate < 1000 || pcm.rate > 768000) throw Damaged();
  frames += pcm.frames;
  if (pcm.frames > THUD_MAX_CLIP_FRAMES || frames > THUD_MAX_BANK_FRAMES ||
      bank.clips.size() > kMaxClipsInBank) {
    throw Damaged{
        "the pack is past the limit of 65536 clips, 33554432 frames in one or 134217728 in all; pack fewer "
        "or shorter ones"};
  }
  if (!packed_audio) return;
  const std::string_view samples = in.bytes(std::size_t{pcm.frames} * sizeof(float));
  if (!bank.has_audio) return;
  clip.samples.resize(pcm.frames);
  std::memcpy(clip.samples.data(), samples.data(), samples.size());
  pcm.samples = clip.samples.data();
  if (!std::ranges::all_of(clip.samples, [](float sample) { return std::abs(sample) <= kLargestSample; })) {
    throw Damaged();
  }
}

void read_contents(std::string_view data, Bank& bank) {
  PackReader in(data);
  if (in.bytes(kMagic.size()) != kMagic) throw Damaged();
  if (in.number() > kPackFormat)
    throw Damaged{"the pack's format is newer than this Thud's, which is 1; update Thud"};
  Checksum checksum;
  checksum.add(data.substr(0, data.size() - sizeof checksum.value));
  if (PackReader(data.substr(data.size() - sizeof checksum.value)).number<std::uint64_t>() !=
      checksum.value) {
    throw Damaged();
  }

  const bool packed_audio = in.number() != 0;
  bank.text = in.text();
  std::uint64_t frames = 0;
  for (std::uint32_t left = in.number(); left > 0; --left) read_clip(in, packed_audio, frames, bank);
  if (bank.has_audio && !packed_audio && !bank.clips.empty()) {
    throw Damaged{"the pack was made without audio; load it without audio, or pack the bank again"};
  }
  for (std::uint32_t patterns = in.number(); patterns > 0; --patterns) {
    std::vector<const Clip*>& clips = bank.matches[in.text()];
    for (std::uint32_t left = in.number(); left > 0; --left) {
      const std::uint32_t index = in.number();
      if (index >= bank.clips.size() || clips.size() == kMaxClipsInSound) throw Damaged();
      clips.push_back(&bank.clips[index]);
    }
  }
}

}  // namespace

bool is_pack(std::string_view data) { return data.starts_with(kMagic.substr(0, 5)); }

bool read_pack(std::string_view data, Bank& bank, Report& report) {
  try {
    read_contents(data, bank);
    return true;
  } catch (const Damaged& damage) {
    report.add({.text = damage.text});
    return false;
  }
}

bool write_pack(const Bank& bank, thud_write_fn write, void* user) {
  PackWriter out(write, user);
  out.bytes(kMagic.data(), kMagic.size());
  out.number(kPackFormat);
  out.number(bank.has_audio ? 1 : 0);
  out.text(bank.text);
  out.number(std::ranges::count(bank.clips, false, &Clip::is_edited));
  for (const Clip& clip : bank.clips) {
    if (clip.is_edited) continue;
    out.text(clip.path);
    for (const std::uint32_t field :
         {clip.pcm.frames, clip.pcm.rate, clip.pcm.loop_start, clip.pcm.loop_end}) {
      out.number(field);
    }
    out.bytes(clip.samples.data(), clip.samples.size() * sizeof(float));
  }
  out.number(bank.matches.size());
  for (const auto& [pattern, clips] : bank.matches) {
    out.text(pattern);
    out.number(clips.size());
    for (const Clip* clip : clips) out.number(clip->index);
  }
  return out.finish();
}

}  // namespace thud::bank
