// The scenes of the demo. Each is written once and runs on every physics engine.
//
//   thud::Config config;
//   thud::Engine engine(config);
//   auto scene = make_scene("gym", kDefaultPhysics, engine);
//   while (!scene->finished()) {
//     scene->advance();
//     thud_update(engine, kFrameTime);
//   }
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "stage.hpp"

namespace thud::scenes {

inline constexpr double kFrameTime = 1.0 / 60;
inline constexpr std::string_view kDefaultScene = "gym";
inline constexpr std::string_view kDefaultPhysics = "bullet";

struct SceneInfo {
  std::string_view name;
  std::string_view summary;
  Script (*build)(const Stage& stage);
};

std::span<const SceneInfo> scene_list();

// Every engine that the scenes know, whether or not this build has it.
std::span<const std::string_view> physics_list();

class Scene {
 public:
  virtual ~Scene() = default;

  // Simulates kFrameTime seconds, reports them and moves the listener. The caller then calls thud_update.
  virtual void advance() = 0;
  virtual bool finished() const = 0;
};

// The engine must outlive the scene. Throws std::runtime_error, whose text says what to do, for an unknown
// name or a physics engine that this build or this processor cannot run.
std::unique_ptr<Scene> make_scene(std::string_view scene, std::string_view physics, thud_engine* engine,
                                  const PhysicsSettings& settings = {});

}  // namespace thud::scenes
