#pragma once

#include "synth/model.hpp"
#include "synth/models/impact.hpp"

namespace thud::synth {

// A hit from recordings that `thud fit` has split in two. The impact of one recording, which is all that does
// not ring, plays with the modes of another. Size moves the pitch of both, and the contact time their colour.
class RecordedModel {
 public:
  static constexpr std::string_view kName = "recorded";

  Setup start(const SynthRecipe& recipe, const Excitation& excitation, Random& random);
  void tick(const Moment& now);

 private:
  ImpactModel modes_;
  const Pcm* impact_;
  double position_;  // In frames of the clip.
  float pitch_, gain_;
  float corner_hz_, treble_;  // Above the corner, the clip is multiplied by `treble_`.
  float bass_;                // The state of the low-pass that splits it there.
};

}  // namespace thud::synth
