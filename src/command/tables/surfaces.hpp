// The commands of thud/surfaces.h.
#pragma once

#include <tuple>

#include "command/tables/types.hpp"
#include "thud/surfaces.h"

namespace thud::command {

THUD_DESCRIBE(thud_hit) {
  return std::array{
      THUD_FIELD(object).defaults_to(THUD_NO_KEY),
      THUD_FIELD(part),
      THUD_FIELD(point),
  };
}
inline constexpr Command<thud_hit> kSurfaceQuery{"query", "thud_surface_query"};

THUD_DESCRIBE(thud_provider) {
  return std::array{
      THUD_FIELD(type).one_of("object, position"),
      THUD_FIELD(order),
      THUD_FIELD(answer).not_null().untraced(),
      THUD_FIELD(user).untraced(),
  };
}

// A provider was added or removed, which emptied the cache. The game is left with this many of each type.
struct ProviderCounts {
  std::uint32_t by_object;
  std::uint32_t by_position;
};
THUD_DESCRIBE(ProviderCounts) {
  return std::array{
      THUD_FIELD(by_object),
      THUD_FIELD(by_position),
  };
}
inline constexpr Command<ProviderCounts> kProviders{"providers", "thud_provider_add, thud_provider_remove"};

// What an answer's scope is when a trace leaves it out. The replay then goes by the type of the provider.
inline constexpr thud_scope kScopeLeftOut = -1;

THUD_DESCRIBE(thud_answer) {
  return std::array{
      THUD_FIELD(surface),
      THUD_FIELD(scope).one_of("object, part, box, point").trace_defaults_to(kScopeLeftOut),
      THUD_FIELD(box).flattened(),
      THUD_FIELD(depth),
      THUD_FIELD(layer),
  };
}

// What all the providers of one type came to, asked in turn. It is written before the update or the query
// that asked, so that a replay has it in time.
struct ProviderAnswer {
  thud_provider_type type;
  thud_hit hit;
  thud_answer answer;
};
THUD_DESCRIBE(ProviderAnswer) {
  return std::array{
      THUD_FIELD(type).one_of("object, position").traced_as("by"),
      THUD_FIELD(hit).flattened(),
      THUD_FIELD(answer).flattened(),
  };
}
inline constexpr Command<ProviderAnswer> kAnswer{"answer", "a provider's answer"};

// What the game's provider says of an object from here on. Thud reads this record and never writes it.
struct StandingAnswer {
  thud_key object;
  const char* surface;
};
THUD_DESCRIBE(StandingAnswer) {
  return std::array{
      THUD_FIELD(object).required(),
      THUD_FIELD(surface),
  };
}
inline constexpr Command<StandingAnswer> kStandingAnswer{"provider", "a trace that is written by hand"};

struct Invalidation {
  thud_key object;
  bool has_region;
  thud_box region;
};
THUD_DESCRIBE(Invalidation) {
  return std::array{
      THUD_FIELD(object).defaults_to(THUD_NO_KEY),
      THUD_FIELD(has_region),
      THUD_FIELD(region).only_if("has_region").flattened(),
  };
}
inline constexpr Command<Invalidation> kInvalidate{
    "invalidate", "thud_cache_invalidate_object, thud_cache_invalidate_region"};

inline constexpr std::tuple kSurfaceCommands{
    kSurfaceQuery, kProviders, kAnswer, kStandingAnswer, kInvalidate};

}  // namespace thud::command
