// Finds the material and the gesture of each synthesised sound in a bank's tables.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "bank/parse/make_material.hpp"
#include "bank/parse/tree.hpp"
#include "synth/recipe.hpp"

namespace thud::bank {

class RecipeReader {
 public:
  // `roots` are the user's text and the built-in bank's, whose materials and gestures every bank may use.
  RecipeReader(const Tables& roots, ClipLoader& clips, Report& report);

  // `own` are the sound's `synth` tables, and `surface` those of its surface and that one's bases. The result
  // is empty if none of them names a material or gives modes.
  std::optional<SynthRecipe> recipe_of(const Tables& own, const Tables& surface, Name kind, bool loop);

  // A surface's material as it sounds under another body. It is null if the surface has none.
  std::shared_ptr<const synth::Material> ground_of(const Tables& surface);

  // The surface's tables, followed by those of its material.
  Tables with_material(const Tables& surface) const;

 private:
  Tables material_tables(const Node* name, const char* kind, bool is_floor) const;
  std::shared_ptr<const synth::Material> material_of(const MaterialTables& tables);
  std::shared_ptr<const synth::Gesture> gesture_of(Name name, bool recorded);

  Tables materials_;
  Tables gestures_;
  ClipLoader& clips_;
  Report& report_;

  // Sounds that are read from the same tables share what is made of them.
  std::map<std::pair<std::vector<const Node*>, bool>, std::shared_ptr<const synth::Material>> made_materials_;
  std::map<std::pair<Name, bool>, std::shared_ptr<const synth::Gesture>> made_gestures_;
};

}  // namespace thud::bank
