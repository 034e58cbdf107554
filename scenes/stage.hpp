// What a scene is written with.
#pragma once

#include <functional>
#include <memory>

#include "physics.hpp"

namespace thud::scenes {

struct Stage {
  thud_engine* engine;
  Physics& physics;

  // A fixed slab from x = `from` to `to`, whose top is at `height`.
  thud_key floor(const char* material, float from, float to, float height = 0,
                 thud_switch rings = THUD_SWITCH_AUTO) const {
    return physics.add({.material = material,
                        .position = {(from + to) / 2, height - 0.5F, 0},
                        .half = {(to - from) / 2, 0.5F, 20},
                        .impacts = rings});
  }

  // From the side, so that what happens along X goes from left to right.
  void listen_at(thud_pos position) const {
    Listener listener;
    listener.position = position;
    thud_listener_set(engine, &listener);
  }
};

// Called before each frame with the scene's time. It returns false when the scene is over.
using Script = std::function<bool(double time)>;

Script gym(const Stage& stage);
Script factory(const Stage& stage);
Script bounce(const Stage& stage);
Script slide(const Stage& stage);
Script roll(const Stage& stage);
Script topple(const Stage& stage);
Script ragdoll(const Stage& stage);
Script conveyor(const Stage& stage);
Script pile(const Stage& stage);
Script marble(const Stage& stage);
Script drive_car(const Stage& stage);

// A bin, and that many boxes about to fall into it.
void fill_bin(const Stage& stage, int boxes);

}  // namespace thud::scenes
