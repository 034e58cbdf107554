// What a voice tells the ear: how big, on what, and how rough.
#include "runtime/synth/dry.hpp"

namespace thud::test {
namespace {

const Dry& built_in() {
  static const Dry dry;
  return dry;
}

double brightness_db(const Played& what) { return db(brightness(built_in().takes(what))); }
double level_db(const Played& what) { return db(rms(built_in().takes(what))); }

double kurtosis_of(View samples) {
  double sum = 0;
  for (const double sample : samples) sum += std::pow(sample, 4);
  return sum / static_cast<double>(samples.size()) / std::pow(rms(samples), 4);
}

TEST(SynthPhysics, ALargerBodyIsLowerAndAboutAsLoud) {
  for (const char* surface : {"stone", "wood", "metal", "glass", "plastic", "cardboard"}) {
    for (const char* kind : {"impact", "roll"}) {
      const auto of_mass = [&](float mass) { return Played{surface, kind, {.mass = mass}, nullptr, 0.5}; };
      EXPECT_GT(brightness_db(of_mass(0.01F)), brightness_db(of_mass(2)) + 3) << surface << ' ' << kind;
      EXPECT_GT(brightness_db(of_mass(2)), brightness_db(of_mass(1000)) + 3) << surface << ' ' << kind;
      EXPECT_NEAR(level_db(of_mass(0.01F)), level_db(of_mass(1000)), 6) << surface << ' ' << kind;
    }
  }
}

TEST(SynthPhysics, ModesFollowTheSizeOrElseTheMass) {
  const Dry dry(
      "[surfaces.it]\nsynth = 'bell'\n[surfaces.fixed]\nsynth = 'fixed'\n"
      "[synth.bell]\nmaterial = 'fixed'\nfollow_size = true\n"
      "[synth.fixed]\nmodes = [[1000, 1, 0]]\nsize = 0.5\nmass = 4\n");
  const auto rings_at = [&](const char* surface, const Excitation& excitation, double hz) {
    const Samples heard = dry.take({surface, "impact", excitation});
    return amplitude_at(between(heard, 0.15, 0.2), hz) > rms(between(heard, 0.15, 0.2));
  };
  EXPECT_TRUE(rings_at("it", {}, 1000));
  EXPECT_TRUE(rings_at("it", {.size = 1}, 500));
  EXPECT_TRUE(rings_at("it", {.mass = 0.5F}, 2000));
  EXPECT_TRUE(rings_at("it", {.mass = 32, .size = 1}, 500));
  EXPECT_TRUE(rings_at("it", {.mass = 32, .size = 1, .is_ground = true}, 1000))
      << "the size is the striker's";
  EXPECT_TRUE(rings_at("fixed", {.mass = 32, .size = 1}, 1000)) << "the designer's modes are of one thing";
}

TEST(SynthPhysics, ASteelFloorRingsUnderARubberCrateUnlessItHasASoundOfItsOwn) {
  const auto tail = [](const char* floor, const Excitation& excitation) {
    return db(rms(between(built_in().take({"rubber", "impact", excitation, floor}), 0.2, 0.35)) + 1e-9);
  };
  const double on_metal = tail("metal", {.mass = 10});
  EXPECT_GT(on_metal, -60);
  EXPECT_GT(on_metal, tail("stone", {.mass = 10}) + 15);
  EXPECT_GT(on_metal, tail("metal", {.mass = 0.02F}) + 10);
  EXPECT_GT(on_metal, tail("metal", {.mass = 10, .partner_sounds = true}) + 15);
}

TEST(SynthPhysics, TheGroundIsHeardInASlideAndARoll) {
  for (const char* body : {"wood", "metal", "plastic"}) {
    const auto slide = [&](const char* ground) {
      return Played{body, "slide", {.speed = 1, .mass = 10}, ground};
    };
    EXPECT_LT(level_db(slide("ice")), level_db(slide("stone")) - 5) << body;
    EXPECT_LT(level_db(slide("ice")), level_db(slide("gravel")) - 8) << body;
    EXPECT_LT(brightness_db(slide("carpet")), brightness_db(slide("stone")) - 3) << body;
  }
  const auto wheel = [](const char* ground) {
    return Played{"rubber", "roll", {.speed = 4, .mass = 20}, ground};
  };
  EXPECT_GT(brightness_db(wheel("gravel")), brightness_db(wheel("stone")) + 8);
}

TEST(SynthPhysics, AScrapeHasGritAndAPolishedOneLess) {
  const auto kurtosis = [](const char* surface, std::uint64_t seed) {
    return kurtosis_of(built_in().take({surface, "slide", {.speed = 0.5F, .mass = 10}, surface, 3.5}, seed));
  };
  std::vector<double> coarse;
  std::vector<double> polished;
  for (std::uint64_t seed = 1; seed <= 9; ++seed) {
    coarse.push_back(kurtosis("stone", seed));
    polished.push_back(kurtosis("glass", seed));
    EXPECT_TRUE(coarse.back() > 6 && coarse.back() < 40) << coarse.back() << "; steady noise has 3";
  }
  EXPECT_LT(median_of(polished), 0.7 * median_of(coarse));
}

TEST(SynthPhysics, AHitIsASpikeAndAQuietTail) {
  const Dry dry("[synth]\nstone.rattle = 0\nplastic.rattle = 0\ntile.rattle = 0\n");
  for (const char* surface : {"stone", "plastic", "tile"}) {
    std::vector<double> bends;
    for (std::uint64_t seed = 1; seed <= 15; ++seed) {
      const Samples hit = dry.take({surface}, seed);
      const auto level = [&](double from, double to) { return db(rms(between(hit, from, to))); };
      // A straight decay would fall as far in the second 30 ms as in the first.
      bends.push_back(level(0, 0.006) - 2 * level(0.03, 0.036) + level(0.06, 0.066));
    }
    EXPECT_GT(median_of(bends), 4) << surface;
  }
}

TEST(SynthPhysics, ALooseBodyStrikesAgainAtIrregularTimes) {
  const auto recontacts = [](const char* rattle) {
    const Dry dry(
        std::string(
            "[synth.stone]\ncrunch_db = [-120, -120, -120, -120, -120, -120, -120, -120]\nrattle = ") +
        rattle);
    std::set<int> milliseconds;
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
      const Samples hit = dry.take({"stone"}, seed);
      const auto level = [&](int from, int to) { return peak(between(hit, from / 1000.0, to / 1000.0)); };
      for (int ms = 8; ms < 60; ++ms) {
        if (level(ms, ms + 1) > 2.5 * level(ms - 4, ms)) milliseconds.insert(ms);
      }
    }
    return milliseconds.size();
  };
  EXPECT_GE(recontacts("0.9"), 8U);
  EXPECT_LE(recontacts("0"), 2U);
}

TEST(SynthPhysics, TakesDifferInColour) {
  for (const auto& [surface, kind] : {std::pair("stone", "step"), {"wood", "impact"}, {"metal", "impact"}}) {
    std::vector<double> changes;
    for (std::uint64_t seed = 1; seed <= 21; ++seed) {
      const auto colour = [&, surface = surface, kind = kind](std::uint64_t of) {
        return db(brightness(built_in().take({surface, kind}, of)));
      };
      changes.push_back(std::abs(colour(seed) - colour(seed + 100)));
    }
    EXPECT_GT(median_of(changes), 1.5) << surface;
  }
}

// The share of the energy that the strongest line from 600 to 1400 Hz has, in 20 ms.
double squeal_of(const Dry& dry, const char* ground, float depth = 0) {
  const Samples heard = dry.take({ground, "skid", {.speed = 6, .depth = depth}});
  std::vector<double> shares;
  for (int tenth = 1; tenth < 10; ++tenth) {
    const View part = between(heard, tenth / 10.0, tenth / 10.0 + 0.02);
    double strongest = 0;
    for (int hz = 600; hz < 1400; hz += 10) strongest = std::max(strongest, amplitude_at(part, hz));
    shares.push_back(std::pow(strongest / rms(part), 2) / 2);
  }
  return median_of(shares);
}

TEST(SynthPhysics, ATyreSquealsOnlyOnHardDryGround) {
  const Dry dry("[surfaces.wet_road]\nbase = 'asphalt'\nwetness = 1\n");
  EXPECT_GT(squeal_of(dry, "asphalt"), 0.4);
  for (const char* ground : {"gravel", "ice", "grass", "wet_road"})
    EXPECT_LT(squeal_of(dry, ground), 0.25) << ground;
  EXPECT_LT(squeal_of(dry, "asphalt", 0.05F), 0.25);
}

TEST(SynthPhysics, ATyreHissesWithSpeedAndCrunchesOnGravel) {
  const auto tyre = [](const char* ground, float speed) { return Played{ground, "tyre", {.speed = speed}}; };
  EXPECT_GT(brightness_db(tyre("asphalt", 30)), brightness_db(tyre("asphalt", 3)) + 3);
  EXPECT_GT(kurtosis_of(built_in().takes(tyre("gravel", 8))),
            1.5 * kurtosis_of(built_in().takes(tyre("asphalt", 8))));
  for (const char* kind : {"tyre", "skid"})
    EXPECT_EQ(peak(built_in().take({"asphalt", kind, {.speed = 0}})), 0) << kind;
}

TEST(SynthPhysics, ALargerSplashIsLowerAndLongerAndAStrokeUnderWaterIsDull) {
  const Played pebble{"water", "splash", {.mass = 0.02F, .size = 0.03F}, nullptr, 2};
  const Played barrel{"water", "splash", {.mass = 200, .size = 1}, nullptr, 2};
  EXPECT_GT(brightness_db(pebble), brightness_db(barrel) + 6);
  const SynthRecipe& splash = *built_in().sound("water", "splash").synth;
  EXPECT_GT(synth::length_of(splash, barrel.excitation), 3 * synth::length_of(splash, pebble.excitation));
  EXPECT_GT(brightness_db({"water", "swim"}), brightness_db({"water", "swim", {.submerged = true}}) + 6);
}

TEST(Gestures, AreBankDataThatADesignerCanChangeAndAddTo) {
  const Dry dry(R"(
    [gestures.step]
    vary_time = 0
    pushes = [{ delay = 0.3, knock_db = 0 }]
    [gestures.knock_twice]
    vary_time = 0
    pushes = [{ knock_db = 0 }, { delay = 0.6, knock_db = 0 }]
    [surfaces.it.door]
    synth = { material = "stone", gesture = "Knock_Twice" })");
  const Samples step = dry.take({"stone", "step"});
  EXPECT_EQ(peak(between(step, 0, 0.2)), 0);
  EXPECT_GT(peak(between(step, 0.2, 0.45)), 0.1);
  const Samples door = dry.take({"it", "door"});
  EXPECT_GT(peak(between(door, 0.42, 0.85)), 30 * peak(between(door, 0.35, 0.42)));
  EXPECT_THAT(Dry("[surfaces.it.door]\nsynth = { material = 'wood', gesture = 'stpe' }").messages,
              HasSubstr(R"(there is no gesture "stpe"; did you mean "step"?)"));
}

class RecordedHits : public testing::Test {
 protected:
  // Each impact is a tone here, so that a test can tell which one played and at what pitch.
  const Dry dry{R"(
    [surfaces.it]
    synth = "it"
    [synth.it]
    size = 0.5
    follow_size = true
    hits = [{ impact = "a.wav", modes = [[400, 1, 0]] }, { impact = "b.wav", modes = [[600, 1, 0]] }])",
                {{"a.wav", {tone(2000, 0.1)}}, {"b.wav", {tone(3000, 0.1)}}}};
};

TEST_F(RecordedHits, CrossAtRandom) {
  std::set<std::pair<bool, bool>> pairs;
  for (std::uint64_t seed = 1; seed <= 24; ++seed) {
    const Samples heard = dry.take({}, seed);
    const auto level = [&](double hz) { return amplitude_at(between(heard, 0, 0.1), hz); };
    EXPECT_GT(std::abs(db(level(2000) / level(3000))), 20);
    EXPECT_GT(std::abs(db(level(400) / level(600))), 20);
    pairs.emplace(level(2000) > level(3000), level(400) > level(600));
  }
  EXPECT_THAT(pairs, SizeIs(4));
}

TEST_F(RecordedHits, BendWithSizeAndSpeed) {
  const auto level = [&](const Excitation& excitation, double hz) {
    return amplitude_at(between(dry.take({"it", "impact", excitation}), 0, 0.1), hz);
  };
  const double impact = level({}, 2000) > level({}, 3000) ? 2000 : 3000;
  const double mode = level({}, 400) > level({}, 600) ? 400 : 600;
  EXPECT_GT(level({.size = 1}, mode / 2), 10 * level({.size = 1}, mode));
  EXPECT_GT(level({.size = 1}, impact * std::pow(2, -0.6)), 10 * level({.size = 1}, impact));
  EXPECT_GT(level({.speed = 8}, impact), 1.3 * level({.speed = 0.5F}, impact));
}

}  // namespace
}  // namespace thud::test
