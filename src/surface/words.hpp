// The game's names for surfaces, materials and layers, each kept once with what it means in the bank.
#pragma once

#include "bank/bank.hpp"
#include "base/log.hpp"
#include "base/memory.hpp"

namespace thud::surface {

struct Word {
  Vector<char> text;                          // ends in a zero
  const bank::Surface* as_surface = nullptr;  // by its name, or else as a material
  const bank::Surface* as_material = nullptr;
  const bank::Surface* as_terrain_layer = nullptr;
  mutable bool warned = false;
};

class Words {
 public:
  Words(Memory& memory, Log log) : memory_(memory), log_(log), words_(memory) {}

  void set_bank(const bank::Bank& bank);

  // Null for null or "". It lasts as long as the engine.
  const Word* keep(const char* text);

  // Null, with one warning, for a name that the bank does not know.
  const bank::Surface* surface_of(const Word* word) const;
  const bank::Surface* surface_of(const char* text);

 private:
  void look_up(Word& word) const;
  void warn_of(const char* text) const;

  Memory& memory_;
  Log log_;
  const bank::Bank* bank_ = nullptr;
  Map<Name, Word> words_;
  std::array<Name, 32> warned_{};  // of names that are not kept
};

}  // namespace thud::surface
