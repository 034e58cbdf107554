// The limits and tolerances of surface lookup.
#pragma once

#include <cstddef>

namespace thud::surface {

// A search for an inherited tag gives up after this many parents, so that a cycle of parents ends.
inline constexpr int kMaxAncestors = 256;

// How many different tags, materials and terrain layers an engine keeps. They are never forgotten, so the
// limit stops a game that names each object from using up its memory.
inline constexpr std::size_t kMaxNames = 65536;

// How many unknown names of sounds, providers' answers and walker types are named in the log. Each is
// remembered, so that it is named only once.
inline constexpr std::size_t kMaxRememberedWarnings = 256;

// How many different walker types are checked against the bank, and how much of each one's spelling is kept.
inline constexpr std::size_t kMaxNotedTypes = 256;
inline constexpr std::size_t kNotedTypeBytes = 54;

// A provider that gives the same depth this far above a point is taken to ignore the height.
inline constexpr float kSkyMetres = 30;

// Blending terrain plays its second surface only when that has at least this share of the two strongest.
// A weaker one would cost a voice and not be heard.
inline constexpr float kLeastTerrainBlend = 0.2F;

// A contact point lies on a voxel's face, so it is moved this fraction of a cell into what was touched.
inline constexpr double kVoxelContactDepth = 0.1;

// A foot within this fraction of a cell from a voxel's edge is on that voxel. The margin covers the rounding
// of float positions far from the origin, and the skin that physics engines keep around shapes.
inline constexpr double kVoxelEdgeMargin = 0.05;

// A provider's depth of water must be less than this, in the game's units. A greater one counts as none.
inline constexpr float kMaxProviderDepth = 1e9F;

// The spatial hash treats a box as at least this thick, in the game's units, since a flat box has no size to
// take the logarithm of.
inline constexpr double kSmallestIndexCell = 1.0 / 64;

// A box goes into a grid with larger cells than it needs only while those cells hold fewer boxes than this.
// More makes fewer grids for a query to look in, and more boxes to test in each.
inline constexpr std::size_t kSharedCellBoxes = 3;

}  // namespace thud::surface
