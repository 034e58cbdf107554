#include "surface/unknown_names.hpp"

#include <algorithm>
#include <span>

#include "bank/names/matcher.hpp"
#include "bank/parse/spelling.hpp"
#include "base/random.hpp"

namespace thud::surface {

void UnknownNames::set_bank(const bank::Bank& bank) {
  bank_ = &bank;
  warned_count_ = 0;
  for (NotedType& type : noted_types_) type.checked = false;
  has_unchecked_types_ = true;
}

void UnknownNames::warn_of_surface(const char* text, thud_name_use use) const {
  if (log_.hook == nullptr) return;
  // These are in the order of thud_name_use.
  constexpr std::array<std::pair<const char*, const char*>, 3> kWording{
      {{"material", "rename it, or list it in a surface's \"materials\""},
       {"terrain layer", "rename it, or list it in a surface's \"terrain_layers\""},
       {"surface", "add it to the bank, or list it in a surface's \"materials\""}}};
  warn(kWording[use].first, text, bank::nearest_known_name(*bank_, text), kWording[use].second);
}

void UnknownNames::warn_once_of_surface(const char* text) {
  if (is_first_time("surface", text)) warn_of_surface(text, THUD_NAME_TAG);
}

bool UnknownNames::check_kind(const char* text) {
  const Name name = name_of(text);
  const bool is_standard = std::ranges::count(kinds::kAll, name, &Label::name) > 0;
  if (is_standard || bank_->has_kind(name)) return true;
  if (!is_first_time("kind", text)) return false;
  bank::NearestName nearest(text);
  for (const Label& kind : kinds::kAll) nearest.consider(kind.text);
  for (const auto& [kind, spelling] : bank_->kinds) nearest.consider(spelling);
  warn("kind of sound", text, nearest.best(), "add it to a surface; until then it is silent");
  return false;
}

void UnknownNames::check_walker_type(const char* text) {
  if (text == nullptr || text[0] == '\0' || bank_->walker(name_of(text)) != nullptr) return;
  if (!is_first_time("walker", text)) return;
  bank::NearestName nearest(text);
  for (const bank::WalkerType& type : bank_->walkers) nearest.consider(type.text);
  warn("walker type", text, nearest.best(), "add it under [walkers]; until then it walks as \"default\"");
}

void UnknownNames::note_walker_type(const char* text) {
  const Name name = text != nullptr ? name_of(text) : kNoName;
  if (name == kNoName) return;
  for (std::size_t probe = 0; probe < noted_types_.size(); ++probe) {
    NotedType& slot = noted_types_[(name + probe) % noted_types_.size()];
    Name held = slot.name.load(std::memory_order_relaxed);
    if (held == kNoName && slot.name.compare_exchange_strong(held, name)) {
      std::string_view(text).copy(slot.text.data(), slot.text.size() - 1);
      slot.written = true;
      has_unchecked_types_ = true;
      return;
    }
    if (held == name) return;
  }
}

void UnknownNames::check_noted_walker_types() {
  if (!has_unchecked_types_.exchange(false)) return;
  for (NotedType& type : noted_types_) {
    if (!type.written || std::exchange(type.checked, true)) continue;
    // The hash decides, since a long spelling was cut short.
    if (bank_->walker(type.name) == nullptr) check_walker_type(type.text.data());
  }
}

bool UnknownNames::is_first_time(const char* category, const char* text) {
  const Name key = hash_of(name_of(category), name_of(text));
  if (warned_count_ == warned_.size() || std::ranges::count(std::span(warned_).first(warned_count_), key) > 0)
    return false;
  warned_[warned_count_++] = key;
  if (warned_count_ == warned_.size())
    log_.warn("unknown names have reached the limit of %zu, and the next is the last to be named",
              warned_.size());
  return true;
}

void UnknownNames::warn(const char* category, const char* text, std::string_view nearest,
                        const char* cure) const {
  if (nearest.empty()) return log_.warn("unknown %s \"%.255s\"; %s", category, text, cure);
  log_.warn("unknown %s \"%.255s\"; did you mean \"%.*s\"? If not, %s", category, text,
            static_cast<int>(nearest.size()), nearest.data(), cure);
}

}  // namespace thud::surface
