// A surface of a bank. schema/surface_keys.cpp has each key's default, unit and meaning.
#pragma once

#include <string>
#include <vector>

#include "bank/sound.hpp"
#include "base/names.hpp"
#include "synth/excitation.hpp"

namespace thud::bank {

// What strikes a surface that is less hard than this plays its `soft` variant.
inline constexpr float kSoftBelow = 0.35F;

// What a surface plays for one kind of sound.
struct KindSound {
  Label kind;
  const Sound* sound = nullptr;
  bool borrowed = false;  // the surface has no such sound, and this is the default surface's
};

struct Surface {
  std::string text;  // its name as the bank spells it
  Name name = kNoName;
  std::string notes;
  const Surface* base = nullptr;
  float noise_radius = 0;
  float hardness = 0;
  std::shared_ptr<const synth::Material> ground;  // as it sounds under another body; null without a material
  bool wet = false;                               // on it or under it, sounds play their `wet` variant

  std::vector<KindSound> sounds;  // with stand-ins, the base and the default surface already applied

  Label label() const { return {name, text.c_str()}; }

  const KindSound* find(Name kind) const {
    for (const KindSound& entry : sounds) {
      if (entry.kind.name == kind) return &entry;
    }
    return nullptr;
  }

  const Sound* sound(Name kind) const {
    const KindSound* entry = find(kind);
    return entry != nullptr ? entry->sound : nullptr;
  }
};

// Tells synthesis about the other side of a contact, which may be null.
inline void set_partner(Excitation& excitation, const Surface* other) {
  excitation.partner = other != nullptr ? other->ground.get() : nullptr;
  excitation.partner_hardness = other != nullptr ? other->hardness : -1;
}

}  // namespace thud::bank
