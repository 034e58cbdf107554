// An engine with a bank made of text, that keeps all its cues and audio.
#pragma once

#include <string>
#include <vector>

#include "support/signal.hpp"
#include "thud/thud.hpp"

namespace thud::test {

inline constexpr double kFrame = 1.0 / 60;
inline constexpr thud_key kFloor = 1000;

// Clips are named "HZ_SECONDS" or "HZ_SECONDS_RATE", and are tones. Null, with `messages`, if it does not
// load.
Bank try_bank(const std::string& text, std::string& messages, bool audio = true);
Bank bank_of(const std::string& text, bool audio = true);

// No random variation or fall-off, and short clips for all six kinds of stone, which wood, metal, grass and
// water take too. `more` is appended, and may add other kinds and surfaces.
std::string plain_bank(const std::string& more = "");

struct Cue : thud_cue {
  std::string kind_text, surface_text, other_text, clip_text, bus_text, why_text;

  // All that a replay must repeat.
  std::string line() const;
};

using Cues = std::vector<Cue>;
using Words = std::vector<std::string>;

Words each(const Cues& cues, std::string Cue::*field);
Words lines_of(const Cues& cues);
void keep_cues(const thud_engine* engine, Cues& cues);

class Rig {
 public:
  // An empty text is the built-in bank.
  explicit Rig(const std::string& bank = plain_bank(), thud_config config = Config());

  operator thud_engine*() const { return engine_; }
  thud_stats stats() const { return engine_.stats(); }

  void update(double dt = kFrame) { update(dt, dt); }
  void update(double dt, double real_dt);
  void wait(double seconds);
  void render(double seconds);

  void report(thud_pos position, bool grounded = true);  // as `walker`
  void walk(double from, double to, double speed = 2, double hz = 60);
  void fall(double speed);  // onto y = 0, and then it stands
  void foot(std::uint32_t foot, float weight = 1);

  void tag(thud_key object, const char* surface) const;
  void play(const char* kind, thud_pos position = {}, thud_key id = THUD_NO_KEY, float gain = 1,
            float pitch = 1) const;

  Cues of(thud_cue_op op, const std::string& kind = "") const;
  Cues plays(const std::string& kind = "") const { return of(THUD_CUE_PLAY, kind); }
  Words kinds() const { return each(plays(), &Cue::kind_text); }
  Words surfaces() const { return each(plays(), &Cue::surface_text); }
  Words reasons() const { return each(of(THUD_CUE_DROP), &Cue::why_text); }
  Samples audio(double from = 0, double to = 1e6, std::uint32_t channel = 0) const;

  Walker walker;
  Cues cues;
  Samples samples;
  std::string warnings;
  double time = 0;

 private:
  thud_config config_;
  Engine engine_;
  double rendered_ = 0;
};

Config without_mixer();

}  // namespace thud::test
