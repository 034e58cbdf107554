// Bodies and wheels that enter a liquid. A liquid is any volume, or answer of a provider by position, whose
// surface has a `splash`.
#pragma once

#include <optional>

#include "base/step.hpp"
#include "contact/sounds.hpp"

namespace thud::contact {

// The splash of a contact's first side, if it crosses into a liquid during the step.
std::optional<voice::Request> splash_of_entry(const Contact& contact, const Step& step,
                                              const Surroundings& around);

// The splash of a hit on the ground, if `ground` says that the ground lies under a shallow liquid.
std::optional<voice::Request> splash_of_hit(const Contact& contact, float speed, const surface::Found& ground,
                                            const Surroundings& around);

}  // namespace thud::contact
