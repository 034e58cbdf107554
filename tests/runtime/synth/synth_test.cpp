// Synthesis as a game hears it, through the engine.
#include <array>
#include <numbers>

#include "support/testing.hpp"

namespace thud::test {
namespace {

constexpr const char* kFlat =
    "built_in = true\n[defaults]\nbus = ''\nrandom_db = [0, 0]\nrandom_cents = [0, 0]\ngain = 1\n";
constexpr const char* kNoNoise =
    "noise_db = [-120, -120, -120, -120, -120, -120, -120, -120], click_db = -120, rattle = 0";

struct Take {
  const char* surface = "it";
  const char* kind = "impact";
  float speed = -1;
  const char* other = nullptr;
  const char* walker = nullptr;
};

class Studio : public Rig {
 public:
  explicit Studio(const std::string& more = "", std::uint32_t rate = 48000) : Rig(kFlat + more, mono(rate)) {}

  // `count` playings, one after another.
  Samples take(Take what, double seconds = 0.6, int count = 1) {
    const double from = time;
    const thud_sound sound{sizeof sound, 1,  what.surface, what.kind, what.other, what.walker,
                           {},           {}, 0.25F,        1,         what.speed, false};
    for (int i = 0; i < count; ++i) {
      thud_sound_play(*this, &sound);
      update(seconds);
    }
    Samples heard = audio(from);
    thud_sound_stop(*this, 1);
    update(0.15);
    return heard;
  }

  double brightness_of(Take what) { return brightness(take(what, 0.4, 12)); }

 private:
  static Config mono(std::uint32_t rate) {
    Config config;
    config.channels = 1;
    config.sample_rate = rate;
    return config;
  }
};

std::string impact_of(const std::string& keys) { return "[surfaces.it.impact]\nsynth = { " + keys + " }\n"; }

double lowest_mode(const Samples& samples) {
  double loudest = 0;
  std::vector<std::pair<double, double>> levels;
  for (int step = 0; step < 300; ++step) {
    const double hz = 150 * std::pow(1.01, step);
    loudest = std::max(loudest, levels.emplace_back(hz, amplitude_at(View(samples).first(4800), hz)).second);
  }
  auto mode = std::ranges::find_if(levels, [&](const auto& level) { return level.second > loudest / 8; });
  while ((mode + 1)->second > mode->second) ++mode;
  return mode->first;
}

TEST(Synthesis, DecaysAsRayleighsDampingSays) {
  for (const std::uint32_t rate : {22050, 48000, 192000}) {
    Studio studio(impact_of(std::string("material = 'metal', shape = 'bar', size = 0.5, thickness = 0.05, "
                                        "alpha = 14, beta = 1e-7, loss = 0.002, ") +
                            kNoNoise),
                  rate);
    const Samples hit = studio.take({});
    const double hz = 1.028 * std::sqrt(200e9 / 7850) * 0.025 / 0.25;  // a free bar's first mode
    const double omega = 2 * std::numbers::pi * hz;
    const auto level_at = [&](std::size_t tenths) {
      return amplitude_at(View(hit).subspan(tenths * rate / 10, rate / 10), hz, rate);
    };
    EXPECT_GT(level_at(1), 1e-4);
    EXPECT_NEAR(std::log(level_at(1) / level_at(3)) / 0.2 / ((14 + 1e-7 * omega * omega + 0.002 * omega) / 2),
                1, 0.1)
        << rate;
  }
}

TEST(Synthesis, PlaysWrittenModesAsWritten) {
  const Samples hit =
      Studio(impact_of(std::string("modes = [[700, 1, 0], [1900, 0.5, -6]], ") + kNoNoise)).take({});
  for (const auto& [hz, seconds] : {std::pair(700, 1.0), {1900, 0.5}}) {
    const double fall = db(amplitude_at(View(hit).subspan(2400, 4800), hz) /
                           amplitude_at(View(hit).subspan(12000, 4800), hz));
    EXPECT_NEAR(60 * 0.2 / fall / seconds, 1, 0.02);
  }
}

TEST(Synthesis, RingsInverselyAsSizeInEveryShape) {
  for (const auto& [shape, size] :
       {std::pair("block", 3.0), {"plate", 0.3}, {"bar", 0.25}, {"shell", 0.25}}) {
    const auto pitch = [shape = shape](double metres) {
      const std::string keys =
          "material = 'metal', shape = '" + std::string(shape) + "', size = " + std::to_string(metres) + ", ";
      return lowest_mode(Studio(impact_of(keys + kNoNoise)).take({}));
    };
    EXPECT_NEAR(pitch(size) / pitch(2 * size), 2, 0.05) << shape;
  }
}

TEST(Synthesis, IsBrighterWhenFasterOrHarderAndDullerAgainstTheSoft) {
  Studio studio("[surfaces.softer]\nbase = 'wood'\nhardness = 0.5\n");
  for (const char* surface : {"wood", "metal", "plastic", "stone"}) {
    EXPECT_GT(studio.brightness_of({surface, "impact", 8}),
              1.05 * studio.brightness_of({surface, "impact", 0.6F}))
        << surface;
    EXPECT_GT(studio.brightness_of({surface, "impact", 3, "stone"}),
              1.3 * studio.brightness_of({surface, "impact", 3, "carpet"}))
        << surface;
  }
  EXPECT_GT(studio.brightness_of({"wood"}), 1.3 * studio.brightness_of({"softer"}));
}

TEST(Synthesis, ScrapesLouderAndBrighterWithSpeedAndNotAtRest) {
  Studio studio("speed = [0, 4]\n");
  for (const char* kind : {"slide", "roll"}) {
    const Samples slow = studio.take({"wood", kind, 0.3F}, 3);
    const Samples fast = studio.take({"wood", kind, 3}, 3);
    EXPECT_GT(rms(fast), 1.5 * rms(slow)) << kind;
    EXPECT_GT(brightness(fast), 1.2 * brightness(slow)) << kind;
    EXPECT_EQ(peak(studio.take({"wood", kind, 0})), 0) << kind;
  }
}

TEST(Synthesis, ScrapesWithTheModesOfItsKnock) {
  Studio studio("[surfaces.it]\nsynth = 'bell'\n[synth.bell]\nmodes = [[1234, 0.5, 0]]\n");
  for (const char* kind : {"impact", "slide", "roll"}) {
    const Samples heard = studio.take({"it", kind, 3}, 0.1, 8);
    EXPECT_GT(amplitude_at(View(heard).first(4800), 1234), 3 * amplitude_at(View(heard).first(4800), 1500))
        << kind;
  }
}

TEST(Synthesis, RollsWithTheBodysOwnPeriod) {
  Studio studio("[surfaces.it]\nsynth = 'wood'\nsize = 0.2\n");
  Samples power = studio.take({"it", "roll", 2}, 6);
  for (float& sample : power) sample *= sample;
  const double turns = 2 / (std::numbers::pi * 0.2);
  EXPECT_GT(amplitude_at(power, turns),
            3 * std::max(amplitude_at(power, 0.6 * turns), amplitude_at(power, 1.45 * turns)));
}

TEST(Synthesis, HearsTheShoeTheWetAndTheGait) {
  Studio studio(
      "[walkers]\nbare.footwear = 'bare'\nheel.footwear = 'heel'\n[surfaces.it]\nbase = 'carpet'\nwetness = "
      "1\n");
  EXPECT_GT(studio.brightness_of({"wood", "step", 2, nullptr, "heel"}),
            1.5 * studio.brightness_of({"wood", "step", 2, nullptr, "bare"}));
  EXPECT_GT(studio.brightness_of({"it", "step"}), 2 * studio.brightness_of({"carpet", "step"}));
  const auto late_share = [&](float speed) {
    const Samples step = studio.take({"wood", "step", speed});
    return rms(View(step).subspan(3600, 3600)) / rms(step);
  };
  EXPECT_GT(late_share(1.2F), 1.5 * late_share(7)) << "the toe should catch up with the heel";
}

TEST(Synthesis, PlaysADirectSoundAtTheSizeOrMassThatItGives) {
  const auto pitch = [](float mass, float size) {
    Studio studio(impact_of(std::string("modes = [[800, 1, 0]], size = 0.5, mass = 1, follow_size = true, ") +
                            kNoNoise));
    Sound sound;
    sound.surface = "it";
    sound.kind = "impact";
    sound.gain = 0.25F;
    sound.mass = mass;
    sound.size = size;
    thud_sound_play(studio, &sound);
    studio.update(0.3);
    return frequency(studio.audio(0.05));
  };
  EXPECT_NEAR(pitch(0, 0), 800, 4);
  EXPECT_NEAR(pitch(8, 0), 400, 4);
  EXPECT_NEAR(pitch(0, 0.25F), 1600, 8);
}

TEST(Synthesis, LeavesOutAModeThatWouldAlias) {
  const Samples hit =
      Studio(impact_of(std::string("modes = [[1000, 1, 0], [15000, 1, 0]], ") + kNoNoise), 22050).take({});
  EXPECT_LT(db(amplitude_at(hit, 22050 - 15000, 22050) / amplitude_at(hit, 1000, 22050)), -70);
}

TEST(BuiltInBank, KnowsCommonMaterialNames) {
  const Rig rig("", without_mixer());
  for (const auto& [material, surface] : {std::pair("Concrete_01", "stone"),
                                          {"rock", "stone"},
                                          {"Sandstone", "stone"},
                                          {"SteelPlate", "metal"},
                                          {"plank", "wood"},
                                          {"metal_grate", "grate"},
                                          {"Wood_Crate", "hollow_wood"},
                                          {"Sand", "sand"}}) {
    Object object;
    object.material = material;
    thud_object_set(rig, &object);
    const thud_hit hit{sizeof hit};
    thud_surface_info info{.struct_size = sizeof info};
    thud_surface_query(rig, &hit, &info);
    EXPECT_STREQ(info.surface, surface) << material;
    EXPECT_EQ(info.decided_by, THUD_DECIDED_BY_MATERIAL) << material;
  }
}

}  // namespace
}  // namespace thud::test
