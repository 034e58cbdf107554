#include "footstep/walkers.hpp"

#include <algorithm>

namespace thud::footstep {
namespace {

bool is_move(const Report& report) { return report.type == Report::Type::kMove; }

// The clock of the first walker in `reports`, as its next move gives it.
bool clock_is_frame(std::span<const Report> reports, const Walker* known) {
  for (const Report& report : reports) {
    if (report.walker != reports.front().walker || report.type == Report::Type::kRemove) break;
    if (is_move(report)) return report.frame_clock;
  }
  return known != nullptr && known->on_frame_clock();
}

}  // namespace

void Walkers::update(std::span<Report> reports, std::span<const Step> steps, const Step& frame,
                     const Surroundings& around) {
  const auto rank = [](const Report& report) { return std::pair(report.walker, report.order); };
  if (!std::ranges::is_sorted(reports, {}, rank)) std::ranges::sort(reports, {}, rank);

  while (!reports.empty()) {
    const Report& first = reports.front();
    Walker* const known = pool_.find(first.walker);
    const bool by_frame = clock_is_frame(reports, known);
    std::size_t count = 0;
    while (count < reports.size() && reports[count].walker == first.walker &&
           reports[count].type != Report::Type::kRemove && (by_frame || reports[count].step == first.step)) {
      ++count;
    }
    if (count > 0) {
      follow(reports.first(count),
             by_frame ? frame : steps[std::min<std::size_t>(first.step, steps.size() - 1)], around);
    } else if (known != nullptr) {
      pool_.remove(*known);
    }
    reports = reports.subspan(std::max<std::size_t>(count, 1));
  }

  const Step physics{steps.back().end, steps.back().end - steps.front().start(), frame.audio_start,
                     frame.audio_dt};
  for (Walker& walker : pool_) walker.coast({around, walker.on_frame_clock() ? frame : physics, {}});
}

void Walkers::follow(std::span<const Report> reports, const Step& step, const Surroundings& around) {
  Walker* walker = pool_.find(reports.front().walker);
  if (walker == nullptr) {
    const auto first_move = std::ranges::find_if(reports, is_move);
    if (first_move == reports.end() || !capacity.admits(pool_.size())) return;
    walker = &pool_.add(Walker(*first_move, step.end));
  }
  walker->follow({around, step, reports});
}

}  // namespace thud::footstep
