// Which sound a surface plays for each kind.
#include "bank/names/matcher.hpp"
#include "loaded.hpp"

namespace thud::test {
namespace {

TEST(Bases, BringTheirClipsAndSettingsToABuiltInName) {
  const Loaded loaded(R"(
    built_in = true
    surfaces.plate = { noise_radius = 3, step.clips = "deck", slide.clips = "scrape" }
    surfaces.deck.base = "plate"
    surfaces.metal = { base = "deck", slide.volume_db = -3 }
    surfaces.hull.base = "metal"
  )");
  for (const char* surface : {"metal", "hull"}) {
    EXPECT_EQ(loaded.source(surface, "step"), "deck");
    EXPECT_EQ(loaded.source(surface, "land"), "deck");
    EXPECT_EQ(loaded.source(surface, "scuff"), "deck");
    EXPECT_EQ(loaded.source(surface, "slide"), "scrape");
    EXPECT_EQ(loaded.sound(surface, "slide").volume_db, -3);
    EXPECT_EQ(loaded.model->surface(name_of(surface))->noise_radius, 3);
    // What the base lacks is still metal's, and not the default surface's.
    EXPECT_EQ(loaded.source(surface, "impact"), "synth");
    EXPECT_EQ(loaded.sound(surface, "impact").path, "metal.impact");
  }
}

TEST(Bases, AreSynthesisedAgainForAnotherSize) {
  const Loaded loaded(
      "built_in = true\nsurfaces.same.base = 'metal'\nsurfaces.vast = { base = 'metal', size = 9 }");
  EXPECT_EQ(loaded.sound("same", "impact").path, "metal.impact");
  EXPECT_EQ(loaded.sound("vast", "impact").path, "vast.impact");
  EXPECT_EQ(loaded.source("vast", "impact"), "synth");
}

TEST(Bases, DoNotCountAsBorrowedButTheDefaultSurfaceDoes) {
  const Loaded loaded("surfaces.first.step.clips = 'a'\nsurfaces.heir.base = 'first'\nsurfaces.bare = {}");
  EXPECT_FALSE(loaded.model->surface(name_of("heir"))->find(kinds::kStep.name)->borrowed);
  EXPECT_TRUE(loaded.model->surface(name_of("bare"))->find(kinds::kStep.name)->borrowed);
}

TEST(RecordedSteps, NeverGiveWayToSynthesis) {
  const Loaded loaded(R"(
    built_in = true
    surfaces.wood.step.clips = "a"
    surfaces.pier = { base = "gravel", step.clips = "a" }
    surfaces.vat = { synth = "metal", step.clips = "a" }
    surfaces.plain.step.clips = "a"
    surfaces.heir = { base = "wood", size = 2 }
    surfaces.tile = { step.clips = "a", land.volume_db = 6 }
  )");
  for (const char* surface : {"wood", "pier", "vat", "plain", "heir", "tile"}) {
    for (const char* kind : {"jump", "land", "scuff"})
      EXPECT_EQ(loaded.source(surface, kind), "a") << surface << '.' << kind;
    EXPECT_EQ(loaded.source(surface, "impact"), "synth");
  }
  EXPECT_EQ(loaded.sound("tile", "land").volume_db, 6);
  EXPECT_EQ(loaded.source("gravel", "land"), "synth");
}

TEST(RecordedSteps, GiveWayToWhatTheBankAsksFor) {
  const Loaded loaded(R"(
    built_in = true
    kinds.jump.synth = true
    surfaces.wood = { step.clips = "a", land.synth = true, scuff.clips = [] }
    surfaces.tile = { step.clips = "a", scuff.clips = "b" }
    surfaces.pier = { base = "tile", step.clips = "c" }
  )");
  EXPECT_EQ(loaded.source("wood", "jump"), "synth");
  EXPECT_EQ(loaded.source("wood", "land"), "synth");
  EXPECT_EQ(loaded.source("wood", "scuff"), "");
  EXPECT_EQ(loaded.source("pier", "scuff"), "b");
}

TEST(BankSurfaces, AreWetByNameOrByWetness) {
  const Loaded loaded(
      "built_in = true\nsurfaces.rain.base = 'wet'\nsurfaces.quay = { base = 'wood', wetness = 0.5 }");
  for (const char* name : {"wet", "rain", "quay"})
    EXPECT_TRUE(loaded.model->surface(name_of(name))->wet) << name;
  EXPECT_FALSE(loaded.model->surface(name_of("wood"))->wet);
}

TEST(BankSurfaces, TakeANoBreakSpaceForASpace) {
  const Loaded loaded(
      "[surfaces.\"old\u00A0oak\"]\nmaterials = ['Oak Floor', 'Pine\u202FDeck*']\nstep.clips = "
      "'a'\n[surfaces.wood]");
  const bank::Surface* oak = loaded.model->surface(name_of("Old Oak"));
  ASSERT_NE(oak, nullptr);
  EXPECT_EQ(bank::match_name(*loaded.model, "oak\u00A0floor\u00A0 ", THUD_NAME_MATERIAL).surface, oak);
  EXPECT_EQ(bank::match_name(*loaded.model, " Pine Deck 2", THUD_NAME_MATERIAL).surface, oak);
}

}  // namespace
}  // namespace thud::test
