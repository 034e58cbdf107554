#include <map>

#include "support/property.hpp"
#include "support/testing.hpp"

namespace thud::test {
namespace {

thud_match match_in(const Bank& bank, const std::string& name, thud_name_use use = THUD_NAME_MATERIAL) {
  thud_match match{.struct_size = sizeof match};
  EXPECT_EQ(thud_bank_match(bank.get(), name.c_str(), use, &match), THUD_OK);
  return match;
}

void expect_matches(const std::string& bank_text,
                    const std::map<std::string, std::vector<std::string>>& wanted) {
  const Bank bank = bank_of(bank_text);
  for (const auto& [surface, names] : wanted) {
    for (const std::string& name : names) EXPECT_EQ(match_in(bank, name).surface, surface) << name;
  }
}

constexpr const char* kBuiltInOnly = "built_in = true\n";

TEST(Names, AreSplitAtSeparatorsCaseAndDigits) {
  expect_matches(
      kBuiltInOnly,
      {{"wood",
        {"M_Wood_Floor_01", "WoodFloor043", "floor.wood", "MIWood", "WOODfloor", "2wood2", "Floorboards",
         "Dark\xC2\xA0Wood", "old\xE2\x80\x93wood", "Wood (Instance)", "СтароеДерево"}},
       {"plastic", {"PVCPipe"}},
       {"metal", {"metalfloor003a", "METAL_PANEL", "textures/metal/thing01", "wood\\IronBars.mat"}},
       {"stone", {"cobblestones", "Cobble_Stone", "SandStone", "redbrickwall"}}});
}

TEST(Names, NeverTakePartOfAWordForTheWord) {
  expect_matches(
      kBuiltInOnly,
      {{"", {"Tileable",     "Office",         "Police_Car", "Rocket",      "Sandwich",    "Hollywood",
             "Logo",         "Satine",         "Rugged",     "Environment", "Product",     "Reptile",
             "Sunglasses",   "Wall_Paper",     "Tines",      "IceCream",    "Water_Tower", "Road_Sign",
             "Desert_Eagle", "Robot_Metallic", "",           "_01"}}});
}

TEST(Names, LetTheStrongestWordDecide) {
  expect_matches(kBuiltInOnly, {{"grass", {"Tileable_Grass", "tile_grass"}},
                                {"leaves", {"forest_leaves_02", "Oak_Leaves", "pine_needles"}},
                                {"gravel", {"sandy_gravel", "Road_Gravel"}},
                                {"stone", {"Wet_Rock", "mossy_rock", "concrete_dirt"}},
                                {"hollow_wood", {"Crate_Wood", "OakBarrels", "plywood"}},
                                {"grate", {"Steel_Floor_Grate", "metalgrate013a"}},
                                {"metal", {"Crate_Metal", "WaterTank_Steel"}},
                                {"asphalt", {"Road_02", "Kenney_Road_Straight"}}});
  EXPECT_STREQ(match_in(bank_of(kBuiltInOnly), "grass_rock").rival, "stone");
}

TEST(Names, MeanTheSameUnderAnyDecoration) {
  const Bank bank = bank_of(kBuiltInOnly);
  expect_property(200, [&] {
    const auto any_of = [](const std::vector<std::string>& list) {
      return list[any_int(0, static_cast<int>(list.size()) - 1)];
    };
    std::string surface =
        thud_bank_name(bank.get(), THUD_BANK_SURFACES,
                       any_int(0, static_cast<int>(thud_bank_count(bank.get(), THUD_BANK_SURFACES)) - 1));
    if (surface == "wet") surface = "ice";
    const std::string gap = any_of({"_", " ", "-", ".", "\xC2\xA0", "7"});
    const std::string name = any_of({"", "M", "PM", "mat", "Acme", "T_Old"}) + gap + surface + gap +
                             any_of({"", "01", "Albedo", "LOD0", "4k", "Zzyzx"});
    RC_ASSERT(match_in(bank, name).surface == surface);
  });
}

TEST(Names, TakeABanksPatternsFirstAndItsWordsNext) {
  const std::string text = std::string(kBuiltInOnly) + R"(
    [surfaces.pier]
    base = "wood"
    materials = ["Steel*"]
    terrain_layers = ["*Sand"]
    [surfaces.concrete]
    [surfaces.ground]
    [vocabulary]
    not_surfaces = ["stone giant", "crystal"]
    words = { pier = ["jetty", "wet planks", "granite"], metal = "zorbium" })";
  expect_matches(text, {{"pier", {"SteelPlate", "Old_Pier_02", "Wood_Jetty", "Planks_Wet", "Granite"}},
                        {"metal", {"OldSteel", "PM_Zorbium", "zorbiumfloor"}},
                        {"concrete", {"M_Concrete_01"}},
                        {"snow", {"Ground_Snow"}},
                        {"sand", {"WetSand"}},
                        {"", {"StoneGiant", "Crystal"}}});
  EXPECT_STREQ(match_in(bank_of(text), "WetSand", THUD_NAME_TERRAIN_LAYER).surface, "pier");
  EXPECT_STREQ(match_in(bank_of(text), "SteelPlate", THUD_NAME_TERRAIN_LAYER).surface, "metal");
}

TEST(Names, FindStandInsInABankOfItsOwn) {
  expect_matches(
      "[surfaces.concrete]\n[surfaces.wood]\n[surfaces.crunch]\n[vocabulary.similar]\nsnow = 'crunch'",
      {{"concrete", {"Granite", "Asphalt_01"}},
       {"wood", {"Plywood"}},
       {"crunch", {"Slush"}},
       {"", {"Steel"}}});
}

TEST(Names, RefuseAFaultyVocabularyWithItsCure) {
  std::string messages;
  EXPECT_FALSE(try_bank(std::string(kBuiltInOnly) +
                            "[vocabulary.words]\nwod = ['a']\nmetal = ['Zor*', 'twice']\nice = ['twice']",
                        messages));
  EXPECT_THAT(messages, testing::AllOf(HasSubstr("did you mean \"wood\""), HasSubstr("put a pattern in"),
                                       HasSubstr("\"twice\" is in the vocabulary twice")));
}

// The floor has one layer of terrain up to x = 3.
void lay_floor(const Rig& rig, const char* tag, const char* material, const char* layer) {
  Object floor;
  floor.id = kFloor;
  floor.tag = tag;
  floor.material = material;
  thud_object_set(rig, &floor);
  constexpr float kWeight = 1;
  const thud_terrain tile{sizeof tile, kFloor, {-9, 0, -9}, {12, 18},        {1, 1},
                          &layer,      1,      &kWeight,    THUD_ELEMENT_F32};
  thud_terrain_set(rig, &tile);
}

TEST(Names, ThatAreUnknownAreEachNamedOnceWithTheNearest) {
  Rig rig("", without_mixer());
  lay_floor(rig, "grss", "PM_Gravle_01", "Snwo");
  rig.walk(0, 5);
  EXPECT_EQ(std::ranges::count(rig.warnings, '\n'), 3) << rig.warnings;
  EXPECT_THAT(rig.warnings, testing::AllOf(HasSubstr("material \"PM_Gravle_01\"; did you mean \"gravel\""),
                                           HasSubstr("surface \"grss\"; did you mean \"gras"),
                                           HasSubstr("terrain layer \"Snwo\"; did you mean \"snow\"")));
}

TEST(Names, OfUnknownKindsAndWalkerTypesAreEachNamedOnce) {
  Rig rig(plain_bank("[walkers.player]"), without_mixer());
  for (const char* type : {"playr", "Player", "PLAYR"}) {
    rig.walker.type = type;
    rig.walk(0, 2);
    Sound sound;
    sound.kind = "impakt";
    EXPECT_EQ(thud_sound_play(rig, &sound), THUD_ERROR_NOT_FOUND);
  }
  EXPECT_EQ(std::ranges::count(rig.warnings, '\n'), 2) << rig.warnings;
  EXPECT_THAT(rig.warnings, testing::AllOf(HasSubstr("walker type \"playr\"; did you mean \"player\""),
                                           HasSubstr("sound \"impakt\"; did you mean \"impact\"")));
}

TEST(Names, ThatOnlyHintDoNotHideATerrainsPaint) {
  Rig rig("", without_mixer());
  lay_floor(rig, nullptr, "Ground", "Layer_Snow_02");
  rig.walk(0, 8);
  EXPECT_THAT(runs(rig.surfaces()), ElementsAre("snow", "dirt"));
}

}  // namespace
}  // namespace thud::test
