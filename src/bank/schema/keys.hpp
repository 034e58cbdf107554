// Every key that a bank may have. Each table is in a file of its own beside this one.
#pragma once

#include "bank/schema/key_spec.hpp"

namespace thud::bank {

inline constexpr double kBankFormat = 1;

Keys bank_keys();
Keys surface_keys();
Keys sound_keys();
Keys setting_keys();  // a sound's keys without its variants
Keys clip_keys();     // of an entry of `clips` that is a table
Keys layer_keys();
Keys layer_timing_keys();  // those of a layer that a sound does not have
Keys vocabulary_keys();
Keys walker_keys();
Keys gait_keys();
Keys bus_keys();
Keys duck_keys();
Keys gesture_keys();
Keys push_keys();
Keys hit_keys();
Keys synth_keys();
Keys material_keys();  // synth_keys, and a table of them for each kind

}  // namespace thud::bank
