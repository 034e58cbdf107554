// Highway's run-time dispatch without its library. Include this first in a kernel file, list the file in
// thud_add_kernels, and lay it out as dsp/mix.cpp is.
#pragma once

// Highway's debug assertions call into libhwy.
#define HWY_IS_DEBUG_BUILD 0
#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define THUD_X86_64 1
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLED_TARGETS HWY_SSSE3
#else
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif

#include "dsp/target.hpp"

namespace thud::dsp {

// A build that lacks a target passes null for it.
template <typename T, typename Sse4, typename Avx2, typename Avx512>
T* choose(Target target, T* baseline, Sse4 sse4, Avx2 avx2, Avx512 avx512) {
  T* const versions[] = {baseline, sse4, avx2, avx512};
  auto index = static_cast<int>(target);
  while (versions[index] == nullptr) --index;
  return versions[index];
}

}  // namespace thud::dsp

// The address of `target`'s version of NAME, a function or constant in HWY_NAMESPACE.
#define THUD_DISPATCH(target, NAME)                                                                     \
  ::thud::dsp::choose(target, &HWY_STATIC_DISPATCH(NAME), HWY_CHOOSE_SSE4(NAME), HWY_CHOOSE_AVX2(NAME), \
                      HWY_CHOOSE_AVX3(NAME))
