// Which instruction set the kernels use. An engine picks one when it is created and hands it down.
#pragma once

#include <cstdint>

namespace thud::dsp {

// Each includes those before it. The baseline is what the whole library was compiled for: NEON on Arm.
enum class Target : std::uint8_t { kBaseline, kSse4, kAvx2, kAvx512 };

// The best that this processor and this build can run. Slow under a hypervisor: ask once.
Target best_target();

// Such as "AVX2".
const char* name_of(Target target);

}  // namespace thud::dsp
