// The list of models.
#pragma once

#include <array>
#include <variant>

#include "synth/models/impact.hpp"
#include "synth/models/pushes.hpp"
#include "synth/models/recorded.hpp"
#include "synth/models/roll.hpp"
#include "synth/models/skid.hpp"
#include "synth/models/slide.hpp"
#include "synth/models/tyre.hpp"

namespace thud::synth {

template <Model... Each>
struct ModelList {
  using Any = std::variant<Each...>;
  static constexpr std::array<std::string_view, sizeof...(Each)> kNames{Each::kName...};

  static Any make(std::size_t index) {
    static constexpr std::array<Any (*)(), sizeof...(Each)> kMakers{[] { return Any(Each{}); }...};
    return kMakers[index]();
  }
};

using Models =
    ModelList<PushesModel, ImpactModel, RecordedModel, SlideModel, RollModel, TyreModel, SkidModel>;

inline constexpr auto kModelNames = Models::kNames;

}  // namespace thud::synth
