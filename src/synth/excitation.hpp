#pragma once

#include <cstdint>

#include "base/names.hpp"

namespace thud {
namespace synth {
struct Material;
}

// The physical facts of one playing of a sound, which are all that synthesis knows of what happened. They
// decide its timbre. Its level is the cue's gain, so synthesis is about as loud for any mass or size.
struct Excitation {
  Name footwear = kNoName;  // The walker type's.

  // The other side of a contact, as ground. It is null if that is unknown or has no material.
  const synth::Material* partner = nullptr;
  std::uint32_t seed = 0;  // It differs for each playing.

  // In m/s: of the gait, the landing, the closing, the entry into water, the slip or the roll. It is negative
  // when unknown.
  float speed = -1;
  float mass = 0;    // In kg: of the body or the walker, or the load on a wheel. Zero is unknown.
  float radius = 0;  // In metres, from the body's centre to the contact. Zero is unknown.
  float size = 0;    // In metres, along the body's longest side. At zero it is estimated from the mass.
  float partner_hardness = -1;  // Of the other surface, from 0 to 1. It is negative when unknown.
  float depth = 0;              // Metres of water or snow above the foot or the contact.
  std::uint8_t stance = 0;      // A thud_stance.
  bool held : 1 = false;        // The body was already resting on something, which damps it.

  // The other side of the contact plays a sound of its own, so this one must not include it.
  bool partner_sounds : 1 = false;
  // The surface is the static side of the contact. The mass and size are then those of what struck it.
  bool is_ground : 1 = false;
  bool submerged : 1 = false;  // A swimming stroke is made under the surface.
};

}  // namespace thud
