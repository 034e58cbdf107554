// Warns of each name that the bank does not know, once, with the nearest name that it does know. Without
// that, a misspelt material would sound as the default surface with no word of why. Each warning starts with
// "unknown", by which the tool gathers them for --explain. Nothing here allocates.
#pragma once

#include <array>
#include <atomic>

#include "bank/bank.hpp"
#include "base/log.hpp"
#include "surface/constants.hpp"
#include "thud/surfaces.h"

namespace thud::surface {

class UnknownNames {
 public:
  explicit UnknownNames(Log log) : log_(log) {}

  // A new bank may lack other names, so each is reported again.
  void set_bank(const bank::Bank& bank);

  // The caller of this one remembers that it has warned, so any number of names can be reported.
  void warn_of_surface(const char* text, thud_name_use use) const;

  // These remember the name themselves. The last two do nothing if the bank has it, and check_kind returns
  // whether it has.
  void warn_once_of_surface(const char* text);
  bool check_kind(const char* text);
  void check_walker_type(const char* text);

  // Walkers are reported from any thread and without the engine's lock, where the bank cannot be read. So a
  // report only leaves its type's spelling here, and the next update checks it.
  void note_walker_type(const char* text);
  void check_noted_walker_types();

 private:
  struct NotedType {
    std::atomic<Name> name{kNoName};
    std::atomic<bool> written{false};
    bool checked = false;
    std::array<char, kNotedTypeBytes> text{};
  };

  bool is_first_time(const char* category, const char* text);
  void warn(const char* category, const char* text, std::string_view nearest, const char* cure) const;

  Log log_;
  const bank::Bank* bank_ = nullptr;
  std::array<Name, kMaxRememberedWarnings> warned_{};
  std::size_t warned_count_ = 0;
  std::array<NotedType, kMaxNotedTypes> noted_types_;  // This is a hash table with linear probing.
  std::atomic<bool> has_unchecked_types_{false};
};

}  // namespace thud::surface
