#include "bank/parse/read_recipe.hpp"

#include <algorithm>

#include "bank/parse/material_keys.hpp"
#include "bank/parse/spelling.hpp"
#include "bank/schema/keys.hpp"
#include "bank/schema/read_keys.hpp"
#include "synth/models/all.hpp"

namespace thud::bank {
namespace {

constexpr float kEnergyAtZeroDb = 5e-4F;  // A hit with this much peaks near half of full scale.
constexpr int kMaxMaterialDepth = 16;

std::uint8_t index_of_model(std::string_view name) {
  return static_cast<std::uint8_t>(std::ranges::find(synth::kModelNames, name) - synth::kModelNames.begin());
}

std::size_t index_of_kind(Name kind) {
  return static_cast<std::size_t>(std::ranges::find(kinds::kAll, kind, &Label::name) - kinds::kAll.begin());
}

void report_unknown(const char* what, const Node& name, const Tables& known, Report& report) {
  std::vector<std::string_view> names;
  for (const Node* entry : known.entries()) names.emplace_back(entry->key);
  report.error(name, std::string("there is no ") + what + ' ' + in_quotes(name.text) + "; " +
                         suggestion(name.text, names));
}

}  // namespace

RecipeReader::RecipeReader(const Tables& roots, ClipLoader& clips, Report& report)
    : materials_(roots.inside("synth")),
      gestures_(roots.inside("gestures")),
      clips_(clips),
      report_(report) {}

std::optional<SynthRecipe> RecipeReader::recipe_of(const Tables& own, const Tables& surface, Name kind,
                                                   bool loop) {
  const bool has_modes = own.find("modes") != nullptr || own.find("hits") != nullptr;
  const Node* material = own.find("material");
  if (material == nullptr && !has_modes) material = surface.find("synth");
  if (material == nullptr && !has_modes) return std::nullopt;

  // A gesture with the name of a standard kind takes that kind's table and balance from the material.
  if (!kinds::is_standard(kind)) kind = loop ? kinds::kSlide.name : kinds::kImpact.name;
  Name gesture = kind;
  if (const Node* written = own.value("gesture")) {
    if (gestures_.named(name_of_path(written->text)).empty()) {
      report_unknown("gesture", *written, gestures_, report_);
    } else {
      gesture = name_of_path(written->text);
    }
  }
  const std::size_t index = index_of_kind(kinds::is_standard(gesture) ? gesture : kind);

  MaterialTables tables{.all = own, .is_floor = gesture_of(gesture, false)->on_floor};
  tables.material = material_tables(material, kinds::kAll[index].text, tables.is_floor);
  tables.all.append(surface);
  tables.all.append(tables.material);
  RecipeKeys keys;
  read_keys(tables.all, synth_keys(), keys);
  keys.balance_db.resize(kinds::kAll.size());

  SynthRecipe recipe{.material = material_of(tables), .shoe = keys.shoe};
  recipe.gesture = gesture_of(gesture, recipe.material->ringings.front().impact != nullptr);
  recipe.energy =
      kEnergyAtZeroDb * energy_from_db(keys.level_db + keys.balance_db[index] + recipe.gesture->level_db);
  return recipe;
}

std::shared_ptr<const synth::Material> RecipeReader::ground_of(const Tables& surface) {
  MaterialTables tables{surface, material_tables(surface.find("synth"), nullptr, true), true};
  if (tables.material.empty()) return nullptr;
  tables.all.append(tables.material);
  return material_of(tables);
}

Tables RecipeReader::with_material(const Tables& surface) const {
  Tables tables = surface;
  tables.append(material_tables(surface.find("synth"), nullptr, false));
  return tables;
}

// The tables of the material that `name` names, and then of those that it starts from.
Tables RecipeReader::material_tables(const Node* name, const char* kind, bool is_floor) const {
  Tables chain;
  for (int depth = 0; name != nullptr && name->type == Node::Type::kText; ++depth) {
    const Tables tables = materials_.named(name_of_path(name->text));
    if (tables.empty()) {
      report_unknown("material", *name, materials_, report_);
    } else if (depth == kMaxMaterialDepth) {
      report_.error(*name, "materials start from each other in a cycle; remove one \"material\"");
      break;
    }
    for (const Node* table : tables) {
      if (kind != nullptr) chain.append(table->find(kind));
      if (is_floor) chain.append(table->find("feet"));
      chain.append(table);
    }
    name = tables.find("material");
  }
  return chain;
}

std::shared_ptr<const synth::Material> RecipeReader::material_of(const MaterialTables& tables) {
  auto& made = made_materials_[{{tables.all.begin(), tables.all.end()}, tables.is_floor}];
  if (made == nullptr) made = std::make_shared<synth::Material>(make_material(tables, clips_, report_));
  return made;
}

// On a material that has recorded hits, the model of an impact plays those.
std::shared_ptr<const synth::Gesture> RecipeReader::gesture_of(Name name, bool recorded) {
  auto& made = made_gestures_[{name, recorded}];
  if (made != nullptr) return made;
  const Tables tables = gestures_.named(name);
  synth::Gesture gesture;
  read_keys(tables, gesture_keys(), gesture);
  std::ranges::transform(gesture.tread_db, gesture.tread.begin(), energy_from_db);
  if (const Node* pushes = tables.value("pushes")) {
    for (const Node& push : pushes->children)
      read_keys(Tables{&push}, push_keys(), gesture.pushes.emplace_back());
  }
  if (recorded && gesture.model == index_of_model(synth::ImpactModel::kName)) {
    gesture.model = index_of_model(synth::RecordedModel::kName);
  }
  return made = std::make_shared<synth::Gesture>(std::move(gesture));
}

}  // namespace thud::bank
