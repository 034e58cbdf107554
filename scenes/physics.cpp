#include "physics.hpp"

#include <stdexcept>
#include <string>

namespace thud::scenes {
namespace {

using Maker = std::unique_ptr<Physics> (*)(thud_engine*, const PhysicsSettings&);

Maker maker_of([[maybe_unused]] std::string_view name) {
#ifdef THUD_HAS_BULLET
  if (name == "bullet") return make_bullet;
#endif
#ifdef THUD_HAS_BOX2D
  if (name == "box2d") return make_box2d;
#endif
#if defined(THUD_HAS_JOLT) && defined(__x86_64__)
  if (name == "jolt" && __builtin_cpu_supports("avx2")) return make_jolt;
#elif defined(THUD_HAS_JOLT)
  if (name == "jolt") return make_jolt;
#endif
  return nullptr;
}

}  // namespace

bool has_physics(std::string_view name) { return maker_of(name) != nullptr; }

std::unique_ptr<Physics> make_physics(std::string_view name, thud_engine* engine,
                                      const PhysicsSettings& settings) {
  if (const Maker make = maker_of(name)) return make(engine, settings);
  throw std::runtime_error("this build cannot run " + std::string(name) +
                           "; install it with `./run build --all`, or choose another with --physics");
}

}  // namespace thud::scenes
