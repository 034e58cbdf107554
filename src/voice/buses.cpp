#include "voice/buses.hpp"

#include <algorithm>

#include "base/vectors.hpp"

namespace thud::voice {
namespace {

// A fade at this rate, per second, is done at once, even in an update in which no time passes.
constexpr float kInstantly = 1e9F;

std::size_t ducks_in(const bank::Bank& bank) {
  std::size_t count = 0;
  for (const bank::Bus& bus : bank.buses) count += bus.ducks.size();
  return count;
}

float rate_for(float change, float seconds) { return seconds > 0 ? std::abs(change) / seconds : kInstantly; }

float moved_on(float value, float target, float rate, float dt) {
  return rate >= kInstantly ? target : approach(value, target, rate * dt);
}

}  // namespace

Buses::Buses(Memory& memory) : states_(memory), ducked_(memory), settings_(memory), snapshots_(memory) {}

void Buses::reserve_for(const bank::Bank& bank) {
  states_.reserve(bank.buses.size());
  ducked_.reserve(ducks_in(bank));
}

void Buses::set_bank(const bank::Bank& bank) {
  bank_ = &bank;
  states_.assign(bank.buses.size(), {});
  ducked_.resize(ducks_in(bank));
  update(0);
}

void Buses::set(const thud_bus& bus) {
  settings_[name_of_path(bus.path != nullptr ? bus.path : "")] = {bus.volume_db, bus.muted, bus.paused,
                                                                  bus.sounding};
}

bool Buses::set_snapshot(Name name, float amount, float fade) {
  if (std::ranges::count(bank_->snapshots, name, &bank::Snapshot::name) == 0) return false;
  Fade& state = snapshots_[name];
  // A game that says the same each frame must not slow the fade down.
  if (amount != state.target || fade == 0)
    state = {state.amount, amount, rate_for(amount - state.amount, fade)};
  return true;
}

Buses::Setting Buses::setting_of(std::size_t bus) const {
  const auto found = settings_.find(bank_->buses[bus].name);
  return found != settings_.end() ? found->second : Setting{};
}

void Buses::update(float real_dt) {
  for (std::size_t bus = 0; bus < states_.size(); ++bus) {
    states_[bus].added_db = 0;
    states_[bus].sounding = setting_of(bus).sounding || (states_[bus].voices > 0 && states_[bus].gain > 0);
  }
  for (std::size_t bus = states_.size(); bus-- > 1;)
    states_[bank_->buses[bus].parent].sounding |= states_[bus].sounding;
  apply_snapshots(real_dt);
  apply_ducks(real_dt);

  for (std::size_t bus = 0; bus < states_.size(); ++bus) {
    const bank::Bus& written = bank_->buses[bus];
    const Setting setting = setting_of(bus);
    const State parent = bus > 0 ? states_[written.parent] : State{.paused = all_paused()};
    const float db = std::min(written.volume_db + setting.volume_db + states_[bus].added_db, 60.0F);
    states_[bus].gain =
        written.muted || setting.muted ? 0 : std::min(parent.gain * gain_from_db(db), 1000.0F);
    states_[bus].paused = parent.paused || setting.paused;
  }
}

void Buses::apply_snapshots(float real_dt) {
  if (snapshots_.empty()) return;
  for (const bank::Snapshot& snapshot : bank_->snapshots) {
    const auto found = snapshots_.find(snapshot.name);
    if (found == snapshots_.end()) continue;
    Fade& fade = found->second;
    fade.amount = moved_on(fade.amount, fade.target, fade.rate, real_dt);
    for (const auto& [bus, db] : snapshot.bus_db) states_[bus].added_db += db * fade.amount;
  }
}

void Buses::apply_ducks(float real_dt) {
  auto amount = ducked_.begin();
  for (std::size_t bus = 0; bus < states_.size(); ++bus) {
    const bool on = states_[bus].sounding;
    for (const bank::Duck& duck : bank_->buses[bus].ducks) {
      *amount = moved_on(*amount, on ? 1 : 0, rate_for(1, on ? duck.attack : duck.release), real_dt);
      states_[duck.bus].added_db += duck.db * *amount++;
    }
  }
}

void Buses::count_voice(std::uint32_t bus, int change) {
  for (; bus != 0; bus = bank_->buses[bus].parent) states_[bus].voices += change;
  states_.front().voices += change;
}

bool Buses::is_under(std::uint32_t bus, std::uint32_t ancestor) const {
  while (bus > ancestor) bus = bank_->buses[bus].parent;
  return bus == ancestor;
}

float Buses::gain_of(Name path) const {
  const std::optional<std::uint32_t> bus = bank_->bus(path);
  return bus ? states_[*bus].gain : 1;
}

}  // namespace thud::voice
