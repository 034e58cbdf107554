// The variants of one sound as the designer wrote them, and the ways in which they combine.
#pragma once

#include <string>
#include <vector>

#include "bank/parse/reading.hpp"

namespace thud::bank {

// A variant's table, or at the root the sound itself.
struct WrittenVariant {
  const Node* table = nullptr;  // null at the root
  std::string path;             // from the sound, such as "footwear.boot.left"
  Condition condition;
  unsigned rank = 0;  // a bit for each axis that it and the tables around it test; the higher rank wins a key
  const Node* source =
      nullptr;  // the nearest of those tables that says what to play; null for the sound's own
  std::vector<WrittenVariant> variants;  // in the order in which they are tried
};

// Reads the variants that stand in a sound's tables, and reports what is wrong with them.
WrittenVariant read_variants(Reading& reading, const Tables& sound);

// A set of variants that apply together. It points into the WrittenVariant that it began with.
class Combination {
 public:
  // A variant that may apply as well.
  struct Option {
    const WrittenVariant* variant;
    std::ptrdiff_t group;  // which of the untried groups it is from
  };

  explicit Combination(const WrittenVariant& root) : untried_{{&root}} {}

  // In the order in which they are to be tried. Those that cannot apply, or could change nothing, are left
  // out.
  std::vector<Option> options() const;
  Combination with(const Option& option) const;

  // Whether this is one written variant with the tables around it, rather than a mix of several.
  bool is_as_written() const { return as_written_; }
  bool is_root() const { return applied_.empty(); }

  Tables tables() const;         // the one that wins comes first
  Tables source_tables() const;  // those of them that speak of the clips that will play
  std::string path() const;      // "" at the root, else such as ".footwear.boot+strength.run"
  std::string source_path() const;

 private:
  // The variants in `holder` whose axes, from `first_axis` on, have not been tried.
  struct Untried {
    const WrittenVariant* holder;
    Condition::Axis first_axis = Condition::Axis::kAgainst;
  };

  const WrittenVariant* source() const;
  bool contradicts(const Condition& condition) const;
  bool is_overruled(const Node& key, unsigned rank) const;
  bool could_change_anything(const WrittenVariant& variant) const;

  std::vector<const WrittenVariant*> applied_;  // the one that wins comes first
  std::vector<Untried> untried_;
  std::string path_;
  bool as_written_ = true;
};

}  // namespace thud::bank
