// Interns the game's names for tags, materials and terrain layers. Each is stored and matched against the
// bank once, so a lookup during an update only follows a pointer.
#pragma once

#include <array>

#include "bank/bank.hpp"
#include "base/log.hpp"
#include "base/memory.hpp"
#include "surface/unknown_names.hpp"

namespace thud::surface {

struct InternedName {
  Vector<char> text;                               // It ends in a zero.
  std::array<const bank::Surface*, 3> surfaces{};  // What it means for each thud_name_use, or null.
  bool is_only_a_hint = false;                     // As a material, it matched by THUD_MATCH_HINT.
  mutable bool warned = false;
};

class NameTable {
 public:
  NameTable(Memory& memory, Log log) : unknown(log), memory_(memory), names_(memory) {}

  void set_bank(const bank::Bank& bank);

  // Returns null for null or "". The result lasts as long as the engine.
  const InternedName* intern(const char* text);

  // These return null, and warn once, for a name that the bank does not know. The second is for a name that
  // is not worth keeping, such as a provider's answer, and never allocates.
  const bank::Surface* surface_of(const InternedName* name, thud_name_use use = THUD_NAME_TAG) const;
  const bank::Surface* surface_of(const char* text);

  UnknownNames unknown;

 private:
  void match(InternedName& name) const;

  Memory& memory_;
  const bank::Bank* bank_ = nullptr;
  Map<Name, InternedName> names_;
};

}  // namespace thud::surface
