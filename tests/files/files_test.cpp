#include "thud/files.h"

#include <thread>

#include "folder.hpp"
#include "support/testing.hpp"

namespace thud::test {
namespace {

std::string words(std::initializer_list<std::uint32_t> values) {
  return {reinterpret_cast<const char*>(values.begin()), 4 * values.size()};
}

// Mono, 16 bits, 48 kHz.
std::string wav(std::uint32_t frames, const std::string& chunks = "") {
  const std::string body = "WAVEfmt " + words({16, 0x10001, 48000, 96000, 0x100002}) + chunks + "data" +
                           words({2 * frames}) + std::string(2 * frames, '\x10');
  return "RIFF" + words({static_cast<std::uint32_t>(body.size())}) + body;
}

class Files : public InFolder {
 protected:
  // The bank's clips, or its first error.
  Words clips_of(const std::string& patterns) const {
    thud_bank* loaded = nullptr;
    thud_error error{};
    const std::string path = write("bank/b.toml", "[surfaces.a.step]\nclips = " + patterns);
    if (thud_bank_load_file(path.c_str(), nullptr, &loaded, &error) != THUD_OK) return {error.message};
    const Bank bank(loaded);
    Words paths;
    while (const char* name =
               thud_bank_name(loaded, THUD_BANK_CLIPS, static_cast<std::uint32_t>(paths.size())))
      paths.emplace_back(name);
    return paths;
  }
};

TEST_F(Files, MatchInAnyCaseAndSlashAndSkipClutter) {
  for (const char* name : {"bank/Steps/B 10.WAV", "bank/Steps/b 2.wav", "up.wav"}) write(name, wav(10));
  for (const char* name : {"bank/Steps/._b 2.wav", "bank/Steps/b 2.wav.meta", "bank/Steps/b 2.wav.import"})
    write(name, "not audio");
  EXPECT_THAT(clips_of(R"(['.\steps\\*', '../UP.wav'])"),
              ElementsAre("Steps/b 2.wav", "Steps/B 10.WAV", "../up.wav"));
  EXPECT_THAT(clips_of("'*/*2.wav'"), ElementsAre("Steps/b 2.wav"));
  EXPECT_THAT(clips_of("'" + write("far/x.wav", wav(1)) + "'"), ElementsAre(testing::EndsWith("far/x.wav")));
}

TEST_F(Files, SayWhatIsWrongWithAClip) {
  write("bank/lfs.wav", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n");
  write("bank/empty.wav", wav(0));
  write("bank/text.ogg", "hello");
  write("bank/twin.wav", wav(1));
  write("bank/Twin.wav", wav(1));
  for (const auto& [clip, cause] : {std::pair("lfs.wav", "git lfs pull"),
                                    {"empty.wav", "no audio"},
                                    {"text.ogg", "cannot be decoded"},
                                    {"TWIN.wav", "differ only in letter case"},
                                    {"gone.wav", "no file matches"}}) {
    EXPECT_THAT(clips_of("'" + std::string(clip) + "'"),
                ElementsAre(testing::AllOf(HasSubstr("b.toml:2: "), HasSubstr(cause))));
  }
  EXPECT_THAT(clips_of("'Twin.wav'"), ElementsAre("Twin.wav"));
}

TEST_F(Files, GiveAWavsLoopWithItsLastFrameIncluded) {
  const std::string path =
      write("loop.wav", wav(100, "smpl" + words({60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 10, 89, 0, 0})));
  thud_audio audio{.struct_size = sizeof audio};
  ASSERT_EQ(thud_audio_load_file(path.c_str(), &audio, nullptr), THUD_OK);
  EXPECT_EQ(audio.loop_start, 10U);
  EXPECT_EQ(audio.loop_end, 90U);
  EXPECT_FLOAT_EQ(audio.samples[99], 0x1010 / 32768.0F);
  thud_audio_release(&audio);
}

TEST_F(Files, AreWatchedAndABadSaveLeavesTheLastGoodBank) {
  const std::string good = "[surfaces.a.step]\nclips = '*.wav'";
  write("1.wav", wav(10));
  int errors = 0;
  const thud_file_options options{
      sizeof options, true, [](void* count, const thud_message*) { ++*static_cast<int*>(count); }, &errors};
  thud_watcher* watcher = nullptr;
  ASSERT_EQ(thud_watcher_create(write("b.toml", good).c_str(), &options, &watcher, nullptr), THUD_OK);
  const auto reloads = [&] {
    const int before = errors;
    for (int poll = 0; poll < 1000 && errors == before; ++poll) {
      if (thud_watcher_poll(watcher)) return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return false;
  };
  write("2.wav", wav(10));
  EXPECT_TRUE(reloads());
  write("b.toml", "oops");
  EXPECT_FALSE(reloads());
  EXPECT_EQ(thud_bank_count(thud_watcher_bank(watcher), THUD_BANK_CLIPS), 2U);
  write("1.wav", wav(77));
  write("b.toml", good);
  EXPECT_TRUE(reloads());
  thud_audio audio{.struct_size = sizeof audio};
  thud_bank_clip(thud_watcher_bank(watcher), 0, &audio);
  EXPECT_EQ(audio.frames, 77U);
  EXPECT_EQ(errors, 1);
  thud_watcher_destroy(watcher);
}

}  // namespace
}  // namespace thud::test
