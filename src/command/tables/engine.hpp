// The commands of thud/engine.h and thud/cues.h.
#pragma once

#include <tuple>

#include "command/tables/types.hpp"
#include "thud/cues.h"
#include "thud/engine.h"

namespace thud::command {

inline constexpr std::uint32_t kTraceFormat = 1;
inline constexpr Limits kSampleRates{22050, 192000};

THUD_DESCRIBE(thud_allocator) {
  return std::array{
      THUD_FIELD(allocate).untraced(),
      THUD_FIELD(release).untraced(),
      THUD_FIELD(user).untraced(),
  };
}

// A recording always states the capacities. A trace that was written by hand or by a script may leave them
// out, and then gets more room than it is likely to need.
constexpr Field capacity(Field row, std::string_view trace_name, std::uint32_t when_left_out) {
  return row.traced_as(trace_name).always_traced().trace_defaults_to(when_left_out);
}

THUD_DESCRIBE(thud_config) {
  return std::array{
      THUD_FIELD(bank).untraced(),
      THUD_FIELD(seed).defaults_to(1).always_traced(),
      THUD_FIELD(up_axis).one_of("y, z"),
      THUD_FIELD(left_handed),
      THUD_FIELD(metres_per_unit).defaults_to(1).within(1e-6, 1e6),
      THUD_FIELD(mixer).defaults_to(true).untraced(),
      THUD_FIELD(sample_rate).defaults_to(48000).within(kSampleRates.lowest, kSampleRates.highest).untraced(),
      THUD_FIELD(channels).defaults_to(2).untraced(),
      THUD_FIELD(resampler).one_of("cubic, sinc").untraced(),
      THUD_FIELD(stems).counted_by("stem_count").not_null().any_length().untraced(),
      THUD_FIELD(stem_count).within(0, 15),
      THUD_FIELD(doppler).within(0, 10),
      THUD_FIELD(time_pitch).within(0, 1),
      THUD_FIELD(explain).untraced(),
      capacity(THUD_FIELD(max_voices).defaults_to(64).within(1, 1U << 15), "voices", 64),
      capacity(THUD_FIELD(max_loops).defaults_to(128).within(0, 1U << 16), "loops", 1024),
      capacity(THUD_FIELD(max_walkers).defaults_to(1024).within(0, 1U << 17), "walkers", 10240),
      capacity(THUD_FIELD(max_bodies).defaults_to(2048).within(0, 1U << 18), "bodies", 10240),
      capacity(THUD_FIELD(max_contacts).defaults_to(2048).within(0, 1U << 20), "contacts", 32768),
      capacity(THUD_FIELD(max_sounds).defaults_to(64).within(0, 1U << 17), "sounds", 10240),
      capacity(THUD_FIELD(cache_entries).defaults_to(50).within(0, 4096), "cache", 50),
      THUD_FIELD(allocator).untraced(),
      THUD_FIELD(log).untraced(),
      THUD_FIELD(log_user).untraced(),
      THUD_FIELD(record).untraced(),
      THUD_FIELD(record_user).untraced(),
      THUD_FIELD(origin_listener).as_switch().trace_defaults_to(THUD_SWITCH_ON),
      THUD_FIELD(reports_per_walker).defaults_to(4).within(1, 64).trace_defaults_to(6).always_traced(),
      THUD_FIELD(cpu_budget).within(0, 1).untraced(),
      THUD_FIELD(max_simd).one_of("baseline, sse4, avx2, avx512").defaults_to(THUD_SIMD_AVX512).untraced(),
  };
}

// A trace names a bank by its file, and the built-in bank, whose file is "", by leaving the name out.
constexpr const char* bank_in_trace(const char* file) { return file[0] != '\0' ? file : nullptr; }

struct Start {
  std::uint32_t format;
  const char* bank;
  thud_config config;
};
THUD_DESCRIBE(Start) {
  return std::array{
      THUD_FIELD(format).trace_defaults_to(1).always_traced(),
      THUD_FIELD(bank),
      THUD_FIELD(config).flattened(),
  };
}
inline constexpr Command<Start> kStart{"start", "thud_engine_create"};

struct Reload {
  const char* bank;
};
THUD_DESCRIBE(Reload) { return std::array{THUD_FIELD(bank)}; }
inline constexpr Command<Reload> kReload{"reload", "thud_engine_set_bank"};

struct Update {
  double dt;
  double real_dt;
  bool is_scaled;  // When this is false, real time is the same as game time.
};
THUD_DESCRIBE(Update) {
  return std::array{
      THUD_FIELD(dt).within(0, THUD_MAX_DT).required(),
      THUD_FIELD(real_dt).within(0, THUD_MAX_DT).only_if("is_scaled").traced_as("real"),
      THUD_FIELD(is_scaled),
  };
}
inline constexpr Command<Update> kUpdate{"update", "thud_update, thud_update_scaled"};

struct PhysicsStep {
  double dt;
};
THUD_DESCRIBE(PhysicsStep) { return std::array{THUD_FIELD(dt).within(0, THUD_MAX_DT).required()}; }
inline constexpr auto kPhysicsStep = THUD_COMMAND("physics_step", thud_physics_step, PhysicsStep);

inline constexpr auto kSetResimulating = THUD_COMMAND("resimulate", thud_set_resimulating, Toggle);

struct OriginShift {
  thud_pos by;
};
THUD_DESCRIBE(OriginShift) { return std::array{THUD_FIELD(by).always_traced()}; }
inline constexpr auto kShiftOrigin = THUD_COMMAND("shift", thud_shift_origin, OriginShift);

struct VoiceFinish {
  std::uint64_t voice;
};
THUD_DESCRIBE(VoiceFinish) { return std::array{THUD_FIELD(voice).required()}; }
inline constexpr auto kVoiceFinish = THUD_COMMAND("finish", thud_voice_finish, VoiceFinish);

// These three change the replay itself, so its player handles them.
inline constexpr std::tuple kPlayerCommands{kStart, kUpdate, kReload};
inline constexpr std::tuple kEngineCommands{kPhysicsStep, kSetResimulating, kShiftOrigin, kVoiceFinish};

}  // namespace thud::command
