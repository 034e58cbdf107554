#include "synth/models/impact.hpp"

#include <algorithm>
#include <cmath>

#include "synth/chance.hpp"
#include "synth/hertz.hpp"

namespace thud::synth {
namespace {

// Corners crush and grit cracks, so a real hit brightens with speed by this power beyond Hertz's.
constexpr float kCrushEffect = 0.2F;
constexpr Range kCrushSpeeds{0.3F, 20};

// Re-contacts come this many seconds apart for a body of the usual size. A larger one rocks more slowly, and
// one that lands on a corner takes longer to come down than one that lands flat.
constexpr float kImpactChatterGap = 0.007F;
constexpr float kSizeThatRocksUsually = 0.4F;  // In metres.

// A body sinks into loose ground in this share of a foot's time, and for longer if it is large.
constexpr float kImpactStretch = 0.55F;

}  // namespace

Setup ImpactModel::start(const SynthRecipe& recipe, const Excitation& excitation, Random& random) {
  const Material& material = *recipe.material;
  Setup setup = setup_against_partner(recipe, excitation, false);
  const float speed = excitation.speed >= 0 ? excitation.speed : recipe.gesture->usual_speed;
  const float crush =
      std::pow(kUsualHitSpeed / std::clamp(speed, kCrushSpeeds.low, kCrushSpeeds.high), kCrushEffect);
  const float size =
      material.size *
      (excitation.is_ground ? scale_of(excitation, material.size, material.mass) : setup.scale);
  const float hardness = partner_hardness(excitation);
  setup.contact_time = contact_time(material.hardness, hardness, size, speed) * crush;

  // A corner touches briefly and sounds bright, and a face touches for long and sounds dull.
  const float flatness = vary(random, recipe.gesture->vary_contact);
  touch_ = {setup.contact_time * flatness, random.unit()};

  // A soft partner lets nothing bounce, and breaks no grit off the body.
  const float firmness = std::min(hardness / kUsualPartnerHardness, 1.0F);
  const float bulk = std::sqrt(std::sqrt(size / kSizeThatRocksUsually));
  rattle_ = std::min(material.rattle * firmness * vary(random, recipe.gesture->vary_time), 1.0F);
  gap_ = kImpactChatterGap * bulk * bulk / std::sqrt(flatness);
  press_ = setup.layer == &material.layer ? std::pow(firmness, 4.0F) : 1;
  setup.stretch = stretch_ = kImpactStretch * bulk;
  setup.last_event = rattle_ > 0 ? Chatter::kMostGaps * gap_ : 0;
  return setup;
}

void ImpactModel::tick(const Moment& now) {
  if (now.time == 0) {
    now.instrument.knock(1, touch_);
    now.instrument.press(press_, stretch_);
    chatter_.start(0, 1, touch_, rattle_, gap_, now.instrument.random());
  }
  chatter_.tick(now.time, now.instrument);
}

}  // namespace thud::synth
