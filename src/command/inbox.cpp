#include "command/inbox.hpp"

#include <algorithm>
#include <utility>

namespace thud::engine {
namespace {

constexpr std::uint32_t kReportsForAWalker = 6;
constexpr double kLongestWaitForAStep = 0.25;  // seconds, or three steps

std::uint32_t room_for_walkers(const thud_config& config) {
  return kReportsForAWalker * config.max_walkers + 64;
}

Mail empty_mail(Memory& memory, const thud_config& config) {
  return {reserved<footstep::Report>(memory, room_for_walkers(config)),
          reserved<contact::Touch>(memory, config.max_contacts), reserved<double>(memory, kMaxSteps)};
}

}  // namespace

Inbox::Inbox(Memory& memory, const thud_config& config)
    : arriving_(empty_mail(memory, config)),
      taken_(empty_mail(memory, config)),
      walker_capacity_{"walker reports", "max_walkers", room_for_walkers(config)},
      contact_capacity_{"contact reports", "max_contacts", config.max_contacts} {}

bool Inbox::add(footstep::Report report) {
  const std::scoped_lock lock(mutex_);
  if (!walker_capacity_.admits(arriving_.walkers.size())) return false;
  report.position = report.position - shift_;
  report.ground_point = report.ground_point - shift_;
  report.epoch = epoch_;
  report.step = static_cast<std::uint32_t>(std::min(arriving_.steps.size(), kMaxSteps - 1));
  report.order = static_cast<std::uint32_t>(arriving_.walkers.size());
  report.resimulated = resimulating_;
  arriving_.walkers.push_back(report);
  return true;
}

bool Inbox::add(contact::Touch touch) {
  const std::scoped_lock lock(mutex_);
  if (resimulating_) return true;
  Vector<contact::Touch>& touches = arriving_.touches;
  touch.point = touch.point - shift_;
  touch.epoch = epoch_;
  touch.step = static_cast<std::uint32_t>(std::min(arriving_.steps.size(), kMaxSteps - 1));
  if (contact_capacity_.admits(touches.size())) {
    touches.push_back(touch);
    return true;
  }
  // Once full it is a heap with the weakest on top.
  if (!std::exchange(is_heap_, true)) std::ranges::make_heap(touches, contact::is_stronger);
  if (touches.empty() || !contact::is_stronger(touch, touches.front())) return false;
  std::ranges::pop_heap(touches, contact::is_stronger);
  touches.back() = touch;
  std::ranges::push_heap(touches, contact::is_stronger);
  return false;
}

void Inbox::end_step(double dt) {
  const std::scoped_lock lock(mutex_);
  if (resimulating_) return;
  if (arriving_.steps.size() < kMaxSteps) arriving_.steps.push_back(0);
  arriving_.steps.back() += dt;
  arriving_.stepping = true;
  last_step_dt_ = dt;
}

void Inbox::set_resimulating(bool on) {
  const std::scoped_lock lock(mutex_);
  resimulating_ = on;
}

void Inbox::set_shift(Pos shift) {
  const std::scoped_lock lock(mutex_);
  shift_ = shift;
}

surface::Epoch Inbox::next_epoch() {
  const std::scoped_lock lock(mutex_);
  return ++epoch_;
}

Mail& Inbox::collect(double dt) {
  const std::scoped_lock lock(mutex_);
  // A game that stops stepping its physics must not leave its loops playing.
  without_steps_ = arriving_.steps.empty() ? without_steps_ + dt : 0;
  if (without_steps_ > std::max(kLongestWaitForAStep, 3 * last_step_dt_)) arriving_.stepping = false;

  std::swap(arriving_, taken_);
  arriving_.walkers.clear();
  arriving_.touches.clear();
  arriving_.steps.clear();
  arriving_.stepping = taken_.stepping;
  is_heap_ = false;
  taken_.oldest_left = epoch_;
  if (taken_.stepping) leave_unfinished_step();
  return taken_;
}

void Inbox::leave_unfinished_step() {
  const std::size_t finished = taken_.steps.size();
  const auto leave = [&](auto& reports, auto& left, auto waits) {
    std::erase_if(reports, [&](const auto& report) {
      if (report.step < finished || !waits(report)) return false;
      left.emplace_back(report).step = 0;
      taken_.oldest_left = std::min(taken_.oldest_left, report.epoch);
      return true;
    });
  };
  leave(taken_.touches, arriving_.touches, [](const contact::Touch& /*touch*/) { return true; });
  // An animation's event need not wait for physics, unless a position of that step came before it.
  leave(taken_.walkers, arriving_.walkers, [&](const footstep::Report& report) {
    if (report.type == footstep::Report::Type::kMove) return !report.frame_clock;
    return std::ranges::count(arriving_.walkers, report.walker, &footstep::Report::walker) > 0;
  });
  std::uint32_t order = 0;
  for (footstep::Report& report : arriving_.walkers) report.order = order++;
}

Capacity Inbox::walker_capacity() const {
  const std::scoped_lock lock(mutex_);
  return walker_capacity_;
}

Capacity Inbox::contact_capacity() const {
  const std::scoped_lock lock(mutex_);
  return contact_capacity_;
}

}  // namespace thud::engine
