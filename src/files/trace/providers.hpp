// Stands in for the game's providers during a replay.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "thud/surfaces.h"

namespace thud::files {

struct RecordedAnswer {
  thud_provider_type type = THUD_PROVIDER_BY_OBJECT;
  thud_hit hit{};
  thud_answer answer{};  // without its surface
  std::string surface;   // "" passes
};

// With the recording's bank, the engine asks just what it asked then. With another, feet fall elsewhere,
// and the answer is inferred from the latest ones.
class ReplayProviders {
 public:
  // `metre` is in the game's units.
  ReplayProviders(thud_engine* engine, double metre) : engine_(engine), metre_(metre) {}
  ReplayProviders(const ReplayProviders&) = delete;
  ReplayProviders& operator=(const ReplayProviders&) = delete;

  // Empties the cache, as the game's own change did.
  thud_result replace(bool by_object, bool by_position);

  // The `provider` record.
  thud_result declare(thud_key object, const char* surface);

  // For the next update or query, after which call answered().
  thud_result expect(const RecordedAnswer& recorded);
  void answered();

  void forget(thud_key object);
  void shift(thud_pos by);

 private:
  // A type, an object, and a part or kWholeObject.
  using Holder = std::tuple<thud_provider_type, thud_key, std::int64_t>;
  static constexpr std::int64_t kWholeObject = -1;

  template <thud_provider_type Type>
  static void ask(void* self, const thud_hit* hit, thud_answer* answer);

  thud_result ensure_added(thud_provider_type type);
  void remember(const RecordedAnswer& recorded);
  void reply(thud_provider_type type, const thud_hit& hit, thud_answer& answer);
  const RecordedAnswer* take_expected(thud_provider_type type, const thud_hit& hit);
  const RecordedAnswer* infer(thud_provider_type type, const thud_hit& hit) const;

  thud_engine* engine_;
  double metre_;
  std::array<thud_provider_id, 2> ids_{};
  bool recorded_ = false;  // the trace holds a real game's answers
  std::unordered_map<thud_key, std::string> declared_;
  std::vector<RecordedAnswer> expected_;
  std::size_t next_expected_ = 0;
  std::map<Holder, RecordedAnswer> by_holder_;
  std::array<std::deque<RecordedAnswer>, 2> by_place_;  // for each type, newest first
};

}  // namespace thud::files
