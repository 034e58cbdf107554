// What a sound changes about a clip. It is done once, at load, so that playing an edited clip costs no more.
#pragma once

#include <compare>
#include <optional>

#include "bank/clip.hpp"

namespace thud::bank {

struct ClipEdit {
  double start = 0;  // seconds into the file
  std::optional<double> end;
  float volume_db = 0;
  bool loops = false;  // a loop's cut gets no fades at its edges, since they would be heard each time round
  float loop_fade = 0;
  bool stereo = false;

  auto operator<=>(const ClipEdit&) const = default;
};

// The frames of the file that an edit keeps. An end past the file's is the file's.
struct FrameSpan {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

FrameSpan span_of(const Clip& file, const ClipEdit& edit);

// Whether the edit would leave the file as it is.
bool changes_nothing(const Clip& file, const ClipEdit& edit);

// The edit must keep at least one frame.
Clip edited(const Clip& file, const ClipEdit& edit);

}  // namespace thud::bank
