#include "footstep/walkers.hpp"

#include <algorithm>

namespace thud::footstep {
namespace {

bool is_move(const Report& report) { return report.type == Report::Type::kMove; }
bool is_removal(const Report& report) { return report.type == Report::Type::kRemove; }

// Whether the report asks for a sound, wherever the walker is.
bool is_event(const Report& report) {
  return !is_move(report) && !is_removal(report) &&
         (report.type != Report::Type::kFoot || report.event.planted);
}

// Calls `visit` with the reports of each life of each walker. A removal ends a life, and is its last report.
template <typename Visit>
void for_each_life(std::span<const Report> reports, Visit visit) {
  for (std::size_t first = 0, end = 0; first < reports.size(); first = end) {
    for (++end; end < reports.size() && reports[end].walker == reports[first].walker &&
                !is_removal(reports[end - 1]);)
      ++end;
    visit(reports.subspan(first, end - first));
  }
}

}  // namespace

Walkers::Walkers(Memory& memory, std::uint32_t size)
    : capacity{"walkers", "max_walkers", size},
      feet(memory, size),
      pool_(memory, size),
      weakest_(memory, size) {}

// The walkers that have room are followed first, so that their ranks are up to date and those that were
// removed have left. Newcomers are then admitted, and followed only once none of them can lose its room to a
// later one.
void Walkers::update(std::span<const Report> reports, std::span<const Step> steps, const Step& frame,
                     const Surroundings& around, voice::Voices& voices) {
  const Clocks clocks{steps, frame};
  pool_.remove_if([&](Member& member) {
    member.still_for += static_cast<float>(frame.dt);
    return (member.unreported_for += static_cast<float>(frame.dt)) > kForgottenAfter + frame.dt;
  });
  bool has_newcomers = false;
  for_each_life(reports, [&](std::span<const Report> life) {
    const bool is_removed = is_removal(life.back());
    if (Member* const member = pool_.find(life.front().walker)) {
      follow(*member, life, clocks, around);
      if (is_removed) pool_.remove(*member);
    } else if (!is_removed) {
      has_newcomers = true;
    } else if (const auto move = std::ranges::find_if(life, is_move); move != life.end()) {
      // A walker that comes and goes within one update needs no room.
      Member passer = member_for(*move, clocks);
      follow(passer, life, clocks, around);
    }
  });

  if (has_newcomers) {
    weakest_.invalidate();
    if (seen_now_.any()) seen_before_ = std::exchange(seen_now_, {});
    for_each_life(reports, [&](std::span<const Report> life) { admit(life, clocks, around); });
    for_each_life(reports, [&](std::span<const Report> life) {
      Member* const member = is_removal(life.back()) ? nullptr : pool_.find(life.front().walker);
      if (member != nullptr && member->is_new) follow(*member, life, clocks, around);
    });
  }

  const Step physics{steps.back().end, steps.back().end - steps.front().start(), frame.audio_start,
                     frame.audio_dt};
  for (Member& member : pool_) {
    const Tick tick{around, member.walker.on_frame_clock() ? frame : physics, {}};
    member.walker.extrapolate(tick);
    if (!member.walker.may_slide()) continue;
    if (const auto loop = member.walker.slide_loop(tick, static_cast<float>(frame.dt)))
      voices.keep_loop(*loop);
  }
  feet.forget_unreported(static_cast<float>(frame.dt));
}

bool Walkers::is_present(Key walker) {
  const Member* const member = pool_.find(walker);
  return member != nullptr && member->unreported_for <= kLongestReportInterval;
}

voice::Rank Walkers::rank_of(const Member& member, const Surroundings& around) {
  if (member.still_for > kRestsAfter) return {};
  const voice::Rank rank =
      around.requests.earshot().rank_walker(member.walker.type_name(), member.walker.position(), member.key);
  return member.is_new ? rank : rank.scaled(voice::kIncumbentAdvantage);
}

std::size_t Walkers::place_of(Key walker, Pos position) const {
  const auto bits = [](double number) { return std::bit_cast<std::uint64_t>(number); };
  return hash_of(walker, bits(position.x), bits(position.y), bits(position.z)) % seen_now_.size();
}

voice::Rank Walkers::rank_of_newcomer(std::span<const Report> reports, const Report& move,
                                      const Surroundings& around) {
  const Pos position = move.position;
  const std::size_t place = place_of(move.walker, position);
  const voice::Rank rank = around.requests.earshot().rank_walker(move.walker_type, position, move.walker);
  // A crowd out of earshot would fill the table, and make walkers that can be heard seem to stand.
  if (!rank.is_audible()) return rank;
  seen_now_.set(place);
  return seen_before_[place] && std::ranges::none_of(reports, is_event) ? voice::Rank() : rank;
}

void Walkers::admit(std::span<const Report> reports, const Clocks& clocks, const Surroundings& around) {
  const Key key = reports.front().walker;
  if (is_removal(reports.back()) || pool_.find(key) != nullptr) return;
  const auto move = std::ranges::find_if(reports, is_move);
  if (move == reports.end()) {
    if (std::ranges::any_of(reports, is_event))
      around.requests.explain({.kind = kinds::kStep, .source_type = THUD_SOURCE_WALKER, .source = key},
                              "no_walker");
    return;
  }
  if (!capacity.has_room(pool_.size())) {
    const voice::Rank rank = rank_of_newcomer(reports, *move, around);
    const auto rank_of_member = [&](const Member& member) { return rank_of(member, around); };
    Member* const weakest = weakest_.weakest(pool_, rank_of_member);
    if (weakest == nullptr || rank.is_resting() || !(rank > rank_of_member(*weakest)))
      return lose(key, move->position, rank, around);
    lose(weakest->key, weakest->walker.position(), rank_of_member(*weakest), around);
    if (rank_of_member(*weakest).is_resting())
      seen_now_.set(place_of(weakest->key, weakest->walker.position()));
    pool_.remove(*weakest);
    weakest_.note_added(key, rank);
  } else {
    weakest_.invalidate();
  }
  pool_.add(member_for(*move, clocks));
}

Walkers::Member Walkers::member_for(const Report& move, const Clocks& clocks) {
  return {move.walker, Walker(move, clocks.span_of(move, move.frame_clock).end)};
}

// A walker that stands makes no sound, so nothing is lost with it.
void Walkers::lose(Key walker, Pos position, voice::Rank rank, const Surroundings& around) {
  if (rank.is_resting()) return;
  around.requests.lose(
      {.kind = kinds::kStep, .source_type = THUD_SOURCE_WALKER, .source = walker, .position = position},
      capacity);
}

void Walkers::follow(Member& member, std::span<const Report> reports, const Clocks& clocks,
                     const Surroundings& around) {
  if (is_removal(reports.back())) reports = reports.first(reports.size() - 1);
  const Pos before = member.walker.position();
  if (std::ranges::any_of(reports, is_event)) member.still_for = 0;
  member.unreported_for = 0;
  member.is_new = false;

  while (!reports.empty()) {
    const auto move = std::ranges::find_if(reports, is_move);
    const bool by_frame = move != reports.end() ? move->frame_clock : member.walker.on_frame_clock();
    std::size_t count = 1;
    while (count < reports.size() && (by_frame || reports[count].step == reports.front().step)) ++count;
    member.walker.follow({around, clocks.span_of(reports.front(), by_frame), reports.first(count)}, feet);
    reports = reports.subspan(count);
  }
  if (!(member.walker.position() == before)) member.still_for = 0;
}

}  // namespace thud::footstep
