// Hashing and random numbers that are the same on every platform, which the standard library's are not.
#pragma once

#include <cstdint>

namespace thud {

// Mixes the bits of a number so that each affects all of the result. It is the finaliser of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9ULL;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebULL;
  return x ^ (x >> 31);
}

template <typename... Values>
constexpr std::uint64_t hash_of(Values... values) {
  std::uint64_t hash = 0;
  ((hash = scramble(hash + 0x9e3779b97f4a7c15ULL + static_cast<std::uint64_t>(values))), ...);
  return hash;
}

// The SplitMix64 generator.
class Random {
 public:
  explicit Random(std::uint64_t seed = 0) : state_(seed) {}

  std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15ULL); }

  // A number from 0 to just under 1.
  float unit() { return static_cast<float>(next() >> 40) * 0x1p-24F; }

  float between(float low, float high) { return low + (high - low) * unit(); }

 private:
  std::uint64_t state_;
};

}  // namespace thud
