// The interface of a model, which is one way of playing an instrument. To add one, write its files in
// models/, list it in models/all.hpp, and name it as the `model` of a gesture in a bank.
#pragma once

#include <concepts>
#include <span>
#include <string_view>
#include <type_traits>

#include "synth/instrument.hpp"

namespace thud::synth {

// What a model is given in each tick.
struct Moment {
  Instrument& instrument;
  float time;   // In seconds since the start. It goes back to 0 when a sound that loops has run its length.
  float speed;  // In m/s, of a slide, a roll or a wheel.
  std::span<float, dsp::kTickFrames> samples;  // A model may add sound of its own to these.
};

// `start` says what will sound. It also runs on the update thread, to find a one-shot's length, so it must be
// quick and depend only on its arguments. `tick` then plays the instrument, on the audio thread.
template <typename T>
concept Model = std::is_trivially_copyable_v<T> &&
                requires(T model, const SynthRecipe& recipe, const Excitation& excitation, Random& random,
                         const Moment& now) {
                  { T::kName } -> std::convertible_to<std::string_view>;
                  { model.start(recipe, excitation, random) } -> std::same_as<Setup>;
                  model.tick(now);
                };

}  // namespace thud::synth
