#include "surface/words.hpp"

#include <cstring>
#include <utility>

#include "base/failure.hpp"
#include "surface/constants.hpp"

namespace thud::surface {
namespace {

const bank::Surface* named(const bank::Bank& bank, std::string_view text) {
  const bank::Surface* surface = bank.surface(name_of(text));
  return surface != nullptr ? surface : bank.surface_of_material(text);
}

}  // namespace

void Words::set_bank(const bank::Bank& bank) {
  bank_ = &bank;
  warned_ = {};
  for (auto& [name, word] : words_) look_up(word);
}

const Word* Words::keep(const char* text) {
  if (text == nullptr || text[0] == '\0') return nullptr;
  const Name name = name_of(text);
  if (const auto found = words_.find(name); found != words_.end()) return &found->second;
  if (words_.size() == kMaxNames) {
    throw Failure(THUD_ERROR_FULL,
                  "there are more than the limit of 65536 names; name materials, not each object");
  }
  Word word{Vector<char>(text, text + std::strlen(text) + 1, memory_)};
  look_up(word);
  return &words_.emplace(name, std::move(word)).first->second;
}

const bank::Surface* Words::surface_of(const Word* word) const {
  if (word == nullptr) return nullptr;
  if (word->as_surface == nullptr && !std::exchange(word->warned, true)) warn_of(word->text.data());
  return word->as_surface;
}

const bank::Surface* Words::surface_of(const char* text) {
  if (text == nullptr || text[0] == '\0') return nullptr;
  const bank::Surface* surface = named(*bank_, text);
  const Name name = name_of(text);
  if (surface == nullptr && std::exchange(warned_[name % warned_.size()], name) != name) warn_of(text);
  return surface;
}

void Words::look_up(Word& word) const {
  const std::string_view text = word.text.data();
  word.as_surface = named(*bank_, text);
  word.as_material = bank_->surface_of_material(text);
  word.as_terrain_layer = bank_->surface_of_terrain_layer(text);
  word.warned = false;
}

void Words::warn_of(const char* text) const {
  log_.warn("the bank has no surface \"%.255s\"; add it, or list it in a surface's materials", text);
}

}  // namespace thud::surface
