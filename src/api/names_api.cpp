// The name matcher of surfaces.h.
#include "api/boundary.hpp"
#include "bank/names/matcher.hpp"

using namespace thud::api;

thud_result thud_bank_match(const thud_bank* bank, const char* name, thud_name_use use, thud_match* match) {
  return reported(nullptr, [&] {
    if (bank == nullptr || name == nullptr || use < THUD_NAME_MATERIAL || use > THUD_NAME_TAG)
      throw thud::Failure(THUD_ERROR_ARGUMENT, "the bank, the name or its use is missing");
    const thud::bank::NameMatch found = thud::bank::match_name(*bank->bank, name, use);
    const auto text_of = [](const thud::bank::Surface* surface) {
      return surface != nullptr ? surface->text.c_str() : "";
    };
    give(match,
         thud_match{.surface = text_of(found.surface),
                    .rule = found.rule,
                    .evidence = found.evidence,
                    .rival = text_of(found.rival)},
         "match");
  });
}

const char* thud_bank_nearest_name(const thud_bank* bank, const char* name) {
  return bank != nullptr && name != nullptr ? thud::bank::nearest_known_name(*bank->bank, name) : "";
}
