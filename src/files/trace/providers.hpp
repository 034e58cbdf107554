// Stands in for the game's providers during a replay, by giving the answers that the trace recorded.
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
  thud_answer answer{};  // Its `surface` is null, because the text is in the member below.
  std::string surface;   // It is "" if the providers did not know.
};

// With the bank that the game had, the engine asks exactly the questions that were recorded. With another
// bank, feet fall in other places, and the answer is then inferred from the most recent ones nearby.
class ReplayProviders {
 public:
  // `metre` is the length of a metre in the game's units.
  ReplayProviders(thud_engine* engine, double metre) : engine_(engine), metre_(metre) {}
  ReplayProviders(const ReplayProviders&) = delete;
  ReplayProviders& operator=(const ReplayProviders&) = delete;

  // Says which types of provider the game has now. This empties the engine's cache, as the game's change did.
  thud_result replace(bool by_object, bool by_position);

  // Sets the answer for an object from now on, as a `provider` record does. Null takes it away.
  thud_result declare(thud_key object, const char* surface);

  // Adds an answer for the next update or query. Call answered() once that has been made.
  thud_result expect(const RecordedAnswer& recorded);
  void answered();

  void forget(thud_key object);
  void shift(thud_pos by);

 private:
  // What an answer with the scope of an object or a part is about: the type of the provider, the object, and
  // the part or kWholeObject.
  using Subject = std::tuple<thud_provider_type, thud_key, std::int64_t>;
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
  bool recorded_ = false;  // The trace holds a real game's answers, so others may be inferred from them.
  std::unordered_map<thud_key, std::string> declared_;
  std::vector<RecordedAnswer> expected_;
  std::size_t next_expected_ = 0;
  std::map<Subject, RecordedAnswer> by_subject_;
  std::array<std::deque<RecordedAnswer>, 2>
      by_place_;  // Answers for points and boxes, for each type, newest first.
};

}  // namespace thud::files
