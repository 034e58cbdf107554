#include <cstring>
#include <fstream>
#include <random>
#include <sstream>

#include "bank/pack/bytes.hpp"
#include "bank/pack/pack.hpp"
#include "loaded.hpp"

namespace thud::test {
namespace {

bool append_to_string(void* text, const void* data, std::size_t size) {
  static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
  return true;
}

std::string packed(const Loaded& loaded) {
  std::string bytes;
  bank::write_pack(*loaded.model, {nullptr, append_to_string, &bytes});
  return bytes;
}

// Gives changed bytes the right checksum, so that the reader goes on to what was changed.
std::string sealed(std::string pack) {
  bank::Checksum checksum;
  pack.resize(pack.size() - sizeof checksum.value);
  checksum.add(pack);
  bank::append_number<std::uint64_t>(pack, checksum.value);
  return pack;
}

// The files under fixtures/v2 were stored by a release, and never change.
std::string stored_pack(const std::string& name) {
  std::ostringstream bytes;
  bytes << std::ifstream(THUD_SOURCE_DIR "/tests/fixtures/v2/" + name, std::ios::binary).rdbuf();
  return bytes.str();
}

double decibels_of_error(const Samples& decoded, const Samples& original) {
  Samples error = decoded;
  for (std::size_t i = 0; i < error.size(); ++i) error[i] -= original[i];
  return db(rms(error) / rms(original));
}

TEST(Packs, WithoutLossSoundExactlyAsTheirSource) {
  const std::string text = plain_bank(R"(
    [surfaces.a]
    hum = { clips = '99_0.1', loop = true, loop_fade = 0.02 }
    step.clips = [{ file = '200_0.1', start = 0.02 }, '300_0.2'])");
  std::string bytes;
  ASSERT_EQ(thud_bank_pack(bank_of(text).get(), append_to_string, &bytes, nullptr), THUD_OK);
  EXPECT_TRUE(packed(Loaded(bytes)) == bytes);
  Rig source(text);
  Rig pack(bytes);
  for (Rig* rig : {&source, &pack}) {
    rig->tag(kFloor, "a");
    rig->walk(0, 5);
  }
  EXPECT_EQ(lines_of(pack.cues), lines_of(source.cues));
  EXPECT_GT(peak(source.samples), 0.01);
  EXPECT_TRUE(pack.samples == source.samples);
}

TEST(Packs, WithoutLossUseTheFewestBytesThatHoldEachSample) {
  for (const auto& [odd_sample, width] :
       {std::pair(32767 / 32768.0F, 2), {-0x1p-23F, 3}, {1.0F, 4}, {0x1p-24F, 4}}) {
    Samples samples(1000, -1);
    samples[500] = odd_sample;
    const std::string bytes = packed(Loaded("surfaces.a.step.clips = 'b'", {{"b", {samples}}}));
    EXPECT_EQ(static_cast<int>(bytes.size() / 1000), width);
    EXPECT_EQ(Loaded(bytes).model->clips[0].samples, samples);
  }
}

TEST(Packs, AreRefusedWithAnyByteChangedOrMissing) {
  const std::string text = "[surfaces.a.step]\nclips = 'b'";
  const std::string bytes = packed(Loaded(text, {{"b", {tone(1000, 0.001)}}}));
  ASSERT_NE(Loaded(bytes).model, nullptr);
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string changed = bytes;
    changed[at] ^= 0x10;
    EXPECT_EQ(Loaded(changed).model, nullptr) << at;
    EXPECT_EQ(Loaded(bytes.substr(0, at)).model, nullptr) << at;
  }
  EXPECT_THAT(Loaded(packed(Loaded(text, {}, false))).messages, HasSubstr("without audio"));
  std::string newer = bytes;
  newer[bank::kPackSignature.size()] = 3;
  EXPECT_THAT(Loaded(sealed(newer)).messages, HasSubstr("update Thud"));
}

TEST(Packs, AreRefusedWithASampleThatIsNotFinite) {
  const Samples samples{0.1F, 0.2F};
  std::string bytes = packed(Loaded("surfaces.a.step.clips = 'b'", {{"b", {samples}}}));
  const float not_a_number = NAN;
  std::memcpy(&bytes[bytes.find(std::string_view(reinterpret_cast<const char*>(samples.data()), 8))],
              &not_a_number, 4);
  EXPECT_THAT(Loaded(sealed(bytes)).messages, HasSubstr("damaged"));
}

TEST(Packs, OfEitherFormatAreRefusedPastTheLimitsOfFrames) {
  const auto messages = [](std::uint32_t format, const std::vector<std::uint32_t>& lengths,
                           const char* clips = "[]") {
    std::string bytes(bank::kPackSignature);
    for (const std::uint32_t number : {format, 0U}) bank::append_number(bytes, number);
    bank::append_text(bytes, std::string("surfaces.a.step.clips = ") + clips);
    bank::append_number(bytes, lengths.size());
    for (const std::uint32_t frames : lengths) {
      bank::append_text(bytes, "b");
      for (const std::uint32_t number : {frames, 48000U, 0U, frames}) bank::append_number(bytes, number);
      if (format == 2) bank::append_number(bytes, 1);
    }
    bank::append_number(bytes, 1);
    bank::append_text(bytes, "b");
    for (const std::uint32_t number : {1, 0}) bank::append_number(bytes, number);
    return Loaded(sealed(bytes + std::string(8, '\0')), {}, false).messages;
  };
  constexpr std::uint32_t kLongest = THUD_MAX_CLIP_FRAMES;
  for (const std::uint32_t format : {1, 2}) {
    EXPECT_EQ(messages(format, {kLongest, kLongest, kLongest, kLongest}), "");
    EXPECT_THAT(messages(format, {kLongest, kLongest, kLongest, kLongest, 1}), HasSubstr("past the limit"));
    EXPECT_THAT(messages(format, {kLongest, kLongest, kLongest, kLongest}, "{ file = 'b', end = 1 }"),
                HasSubstr("edited copy"));
    EXPECT_THAT(messages(format, {kLongest + 1}), HasSubstr("past the limit"));
  }
}

TEST(Packs, OfFormat2OpenWholeAtEveryQuality) {
  const Loaded lossless(stored_pack("lossless.thud"));
  ASSERT_NE(lossless.model, nullptr) << lossless.messages;
  const Pcm& loop = lossless.sound("pier", "slide").clips[0]->pcm;
  EXPECT_THAT((std::array{loop.frames, loop.rate, loop.loop_start, loop.loop_end}),
              ElementsAre(4410, 22050, 400, 4000));
  EXPECT_NE(lossless.sound("pier", "step").clips[0]->pcm.side, nullptr);
  for (const auto& [name, most_error] : {std::pair("quality_0.thud", -8),
                                         {"quality_2.thud", -10},
                                         {"quality_5.thud", -15},
                                         {"quality_8.thud", -20}}) {
    const Loaded compressed(stored_pack(name));
    ASSERT_NE(compressed.model, nullptr) << compressed.messages;
    ASSERT_EQ(compressed.model->clips.size(), lossless.model->clips.size());
    for (const bank::Clip& original : lossless.model->clips) {
      const bank::Clip& clip = compressed.model->clips[original.index];
      ASSERT_EQ(std::pair(clip.samples.size(), clip.side.size()),
                std::pair(original.samples.size(), original.side.size()));
      EXPECT_LT(decibels_of_error(clip.samples, original.samples), most_error) << name << ' ' << clip.path;
      EXPECT_LT(clip.is_stereo ? decibels_of_error(clip.side, original.side) : -100, most_error) << name;
    }
    const Pcm& same_loop = compressed.sound("pier", "slide").clips[0]->pcm;
    EXPECT_EQ(std::pair(same_loop.loop_start, same_loop.loop_end), std::pair(loop.loop_start, loop.loop_end));
    for (const std::uint32_t frame : {loop.loop_start, loop.loop_end - 1})
      EXPECT_EQ(same_loop.samples[frame], loop.samples[frame]);
  }
}

TEST(Packs, BendALoopSmoothlyToItsExactSeam) {
  std::string bytes = stored_pack("quality_8.thud");
  const Samples before = Loaded(bytes).sound("pier", "slide").clips[0]->samples;
  // The stored value of the loop's first frame is raised, as if the codec had missed it by that much.
  const float raised = before[400] + 0.5F;
  std::memcpy(&bytes[bytes.find(std::string_view(reinterpret_cast<const char*>(&before[400]), 4))], &raised,
              4);
  const Samples after = Loaded(sealed(bytes)).sound("pier", "slide").clips[0]->samples;
  for (const auto& [frame, rise] : {std::pair(400, 0.5), {336, 0.25}, {464, 0.25}, {528, 0.0}}) {
    EXPECT_NEAR(after[frame] - before[frame], rise, 1e-5) << frame;
  }
}

TEST(Packs, WithDamagedVorbisLoadWholeAndFiniteOrNotAtAll) {
  const std::string good = stored_pack("quality_5.thud");
  const std::size_t first_clip = good.find("slide.wav\"]") + 1;
  std::mt19937 random(1);
  int refused = 0;
  constexpr int kTrials = 150;
  for (int trial = 0; trial < kTrials; ++trial) {
    std::string bytes = good;
    for (int change = 0; change <= trial % 4; ++change)
      bytes[first_clip + random() % (good.size() - first_clip)] = static_cast<char>(random());
    const Loaded loaded(sealed(bytes));
    refused += loaded.model == nullptr ? 1 : 0;
    if (loaded.model == nullptr) continue;
    for (const bank::Clip& clip : loaded.model->clips) {
      ASSERT_EQ(clip.samples.size(), clip.pcm.frames);
      ASSERT_TRUE(std::ranges::all_of(clip.samples,
                                      [](float sample) { return std::abs(sample) <= bank::kLargestSample; }));
    }
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, kTrials);
}

TEST(Packs, AreNotWrittenFromAnEncoderThatTheRuntimeCannotDecode) {
  const Bank loaded = bank_of("surfaces.a.step.clips = '440_0.1'");
  std::string bytes;
  thud_error error{};
  const auto other_format = [](void*, const char*, const thud_audio*, thud_write_fn write, void* sink) {
    return write(sink, "RIFF", 4);
  };
  EXPECT_EQ(thud_bank_pack_compressed(loaded.get(), other_format, append_to_string, &bytes, &error),
            THUD_ERROR_DATA);
  EXPECT_THAT(error.message, HasSubstr(R"("440_0.1" was not encoded as libvorbis)"));
  const auto full_disk = [](void*, const void*, std::size_t) { return false; };
  EXPECT_EQ(thud_bank_pack(loaded.get(), full_disk, nullptr, nullptr), THUD_ERROR_FILE);
}

}  // namespace
}  // namespace thud::test
