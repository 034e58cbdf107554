#include "surface/name_table.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "bank/names/matcher.hpp"
#include "base/failure.hpp"
#include "base/random.hpp"
#include "surface/constants.hpp"

namespace thud::surface {
namespace {

// Unlike name_of, this tells letter case apart, because case marks where words begin: "OffIce" has ice in it,
// and "Office" has none.
Name hash_of_spelling(std::string_view text) {
  Name hash = 0;
  for (const char byte : text) hash = hash_of(hash, byte);
  return hash;
}

}  // namespace

void NameTable::set_bank(const bank::Bank& bank) {
  bank_ = &bank;
  unknown.set_bank(bank);
  for (auto& [hash, name] : names_) match(name);
}

const InternedName* NameTable::intern(const char* text) {
  if (text == nullptr || text[0] == '\0') return nullptr;
  const Name hash = hash_of_spelling(text);
  if (const auto found = names_.find(hash); found != names_.end()) return &found->second;
  if (names_.size() == kMaxNames) {
    throw Failure(THUD_ERROR_FULL,
                  "there are more than the limit of 65536 names; name materials, not each object");
  }
  InternedName name{Vector<char>(text, text + std::strlen(text) + 1, memory_)};
  match(name);
  return &names_.emplace(hash, std::move(name)).first->second;
}

const bank::Surface* NameTable::surface_of(const InternedName* name, thud_name_use use) const {
  if (name == nullptr) return nullptr;
  const bank::Surface* surface = name->surfaces[use];
  if (surface == nullptr && !std::exchange(name->warned, true))
    unknown.warn_of_surface(name->text.data(), use);
  return surface;
}

const bank::Surface* NameTable::surface_of(const char* text) {
  if (text == nullptr || text[0] == '\0') return nullptr;
  const bank::Surface* surface = bank::match_name(*bank_, text, THUD_NAME_TAG).surface;
  if (surface == nullptr) unknown.warn_once_of_surface(text);
  return surface;
}

void NameTable::match(InternedName& name) const {
  for (const thud_name_use use : {THUD_NAME_MATERIAL, THUD_NAME_TERRAIN_LAYER, THUD_NAME_TAG}) {
    const bank::NameMatch found = bank::match_name(*bank_, name.text.data(), use);
    name.surfaces[use] = found.surface;
    if (use == THUD_NAME_MATERIAL) name.is_only_a_hint = found.rule == THUD_MATCH_HINT;
  }
  name.warned = false;
}

}  // namespace thud::surface
