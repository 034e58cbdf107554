// A building game's world, which knows its own ground and needs no physics engine to say what is underfoot.
// A walker paces one aisle: voxel terrain, a flooded trench, props and machine floors.
#include <array>
#include <cmath>
#include <utility>

#include "stage.hpp"

namespace thud::scenes {
namespace {

constexpr int kLength = 48;   // m, and cells
constexpr int kCluster = 16;  // cells that the game keeps together
constexpr int kMachinesFrom = 32;
constexpr thud_key kTerrain = 1000;
constexpr thud_key kFirstMachine = 2000;
constexpr double kLapSeconds = 2 * kLength / 4.0;

class Factory {
 public:
  explicit Factory(const Stage& stage) : stage_(stage) {
    for (const auto& [type, answer] :
         {std::pair(THUD_PROVIDER_BY_OBJECT, &ask_ground), {THUD_PROVIDER_BY_POSITION, &ask_water}}) {
      Provider provider;
      provider.type = type;
      provider.answer = answer;
      provider.user = this;
      thud_provider_add(stage.engine, &provider, &providers_.at(type));
    }
  }

  Factory(const Factory&) = delete;
  Factory& operator=(const Factory&) = delete;

  ~Factory() {
    for (const thud_provider_id id : providers_) thud_provider_remove(stage_.engine, id);
  }

  void advance(double time) {
    const double lap = std::fmod(time, kLapSeconds) / kLapSeconds;
    const double x = (lap < 0.5 ? 2 * lap : 2 - 2 * lap) * (kLength - 0.01);
    // On the first way back, the ground is rebuilt under the walker's feet.
    if (lap > 0.5 && x < 47.5 && !std::exchange(refitted_, true)) {
      machines_.back() = "glass";
      thud_cache_invalidate_object(stage_.engine, kFirstMachine + machines_.size() - 1);
    }
    if (lap > 0.5 && x < 10 && !std::exchange(paved_, true)) {
      clusters_.front() = "tile";
      thud_cache_invalidate_region(stage_.engine, {{0, -1, -1}, {kCluster - 1, 1, 1}});
    }
    Walker walker;
    walker.id = 1;
    walker.position = {x, 0, 0};
    walker.ground_object =
        x < kMachinesFrom ? kTerrain : kFirstMachine + static_cast<thud_key>(x - kMachinesFrom) / 4;
    thud_walker_report(stage_.engine, &walker);
    stage_.listen_at({x, 1.6, 0.8});
  }

 private:
  static thud_box span_of(double from, double to) { return {{from, -8, -8}, {to, 8, 8}}; }

  // A cluster of voxels that are all alike is answered as one box.
  static void ask_ground(void* self, const thud_hit* hit, thud_answer* answer) {
    const Factory& factory = *static_cast<Factory*>(self);
    if (hit->object != kTerrain) {
      answer->surface = factory.machines_.at(hit->object - kFirstMachine);
      return;
    }
    const double cluster = std::floor(hit->point.x / kCluster);
    answer->surface = factory.clusters_.at(static_cast<std::size_t>(cluster));
    answer->scope = THUD_SCOPE_BOX;
    answer->box = span_of(cluster * kCluster, (cluster + 1) * kCluster);
  }

  // The water was baked with the level, so even "none here" holds for a whole stretch.
  static void ask_water(void* /*self*/, const thud_hit* hit, thud_answer* answer) {
    constexpr std::array<double, 5> kEdges{-1, 18, 22, 27, kLength + 1};
    constexpr std::array kDepths{0.0F, 0.08F, 0.5F, 0.0F};
    std::size_t stretch = 0;
    while (stretch + 1 < kDepths.size() && hit->point.x >= kEdges[stretch + 1]) ++stretch;
    answer->surface = kDepths[stretch] > 0 ? "water" : nullptr;
    answer->depth = kDepths[stretch];
    answer->scope = THUD_SCOPE_BOX;
    answer->box = span_of(kEdges[stretch], kEdges[stretch + 1]);
  }

  Stage stage_;
  std::array<thud_provider_id, 2> providers_{};
  std::array<const char*, 2> clusters_{"dirt", "gravel"};
  std::array<const char*, 4> machines_{"hollow_wood", "grate", "rubber", "sheet_metal"};
  bool refitted_ = false;
  bool paved_ = false;
};

}  // namespace

Script factory(const Stage& stage) {
  return [world = std::make_shared<Factory>(stage)](double time) {
    world->advance(time);
    return time < kLapSeconds;
  };
}

}  // namespace thud::scenes
