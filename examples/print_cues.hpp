#pragma once

#include <cstdio>
#include <thud/thud.hpp>

inline void print_cues(const thud::Engine& engine) {
  for (const thud_cue& cue : engine.cues()) {
    if (cue.op != THUD_CUE_PLAY) continue;
    std::printf("%.2f s: %s of %s on %s at %.1f m/s\n", cue.time, cue.kind, cue.surface, cue.other,
                cue.speed);
  }
}
