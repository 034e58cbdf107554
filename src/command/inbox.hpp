// Where any thread leaves reports for the next update. Walkers and contacts each have room of their own. When
// that is full, the report that would be quietest at the listener is lost.
#pragma once

#include <mutex>
#include <span>

#include "command/report_queue.hpp"
#include "contact/contact.hpp"
#include "footstep/walkers.hpp"
#include "surface/objects.hpp"
#include "thud/engine.h"
#include "voice/earshot.hpp"

namespace thud::engine {

// The most physics steps that are told apart between two updates. Any more join the last.
inline constexpr std::size_t kMaxSteps = 256;

// A report that there was no room for, kept for its drop cue.
struct LostReport {
  Label kind;
  thud_source_type source_type;
  Key source;
  Pos position;
  const char* setting;
};

// What one update takes. Each report's `step` counts the physics steps before it.
struct Mail {
  std::span<footstep::Report> walkers;  // sorted by walker, and then in the order that they came
  std::span<contact::Contact> contacts;
  std::span<const double> steps;  // each one's dt
  std::span<const LostReport> lost;
  bool stepping = false;           // The game says where its physics steps end.
  surface::Epoch oldest_left = 0;  // of the reports that wait for their step to end
};

class Inbox {
 public:
  Inbox(Memory& memory, const thud_config& config, Space space);

  // Positions are still the game's. The result is false if a report was lost.
  bool add(footstep::Report report);
  bool add(std::span<contact::Contact> contacts);  // Those that cannot sound take no room.
  void end_step(double dt);

  void set_resimulating(bool on);
  void set_shift(Pos shift);
  void set_earshot(const voice::Earshot& earshot);
  surface::Epoch next_epoch();

  // An update collects its mail, uses it without the lock, and then releases it. `walkers` are those that the
  // engine then follows, by whose positions later reports without one are ranked.
  Mail collect(double dt);
  void release(const footstep::Walkers& walkers);

  Capacity walker_capacity() const;
  Capacity contact_capacity() const;

 private:
  struct KnownWalker {
    Key key;
    Pos position;
    Name type;
  };

  std::uint32_t present_step() const;
  const KnownWalker* known_walker(Key key);
  voice::Rank rank_of(const footstep::Report& report);
  void note_loss(Capacity& capacity, const LostReport& lost);
  void hold_back_unfinished_step(Mail& mail);

  mutable std::mutex mutex_;
  ReportQueue<footstep::Report> walkers_;
  ReportQueue<contact::Contact> contacts_;
  Vector<double> steps_;
  Vector<LostReport> lost_;
  Vector<KnownWalker> known_;
  voice::Earshot earshot_;
  Pos shift_{};
  surface::Epoch epoch_ = 0;
  std::uint32_t next_order_ = 0;
  double without_steps_ = 0;  // seconds of game time
  double last_step_dt_ = 0;
  bool known_is_sorted_ = false;
  bool stepping_ = false;
  bool resimulating_ = false;

  // These belong to the update, from collect to release.
  Vector<double> taken_steps_;
  Vector<LostReport> taken_lost_;
  std::span<footstep::Report> held_walkers_;
  std::span<contact::Contact> held_contacts_;
};

}  // namespace thud::engine
