// Which sound each surface plays for each kind: its own, a stand-in, its base's or the default surface's.
#pragma once

#include <map>
#include <span>

#include "bank/parse/reading.hpp"

namespace thud::bank {

inline constexpr std::size_t kMaxBases = 32;

// Each surface's own tables: the designer's, and then the built-in bank's of the same name.
using SurfaceTables = std::map<const Surface*, Tables>;

// A surface's tables with those of its bases, in the order in which they win a key.
Tables with_bases(const SurfaceTables& tables, const Surface& surface);

// Reads the sounds, and fills in Surface::sounds. The surfaces' bases must have been linked.
void choose_sounds(Reading& reading, const SurfaceTables& tables, std::span<const Label> kinds);

}  // namespace thud::bank
