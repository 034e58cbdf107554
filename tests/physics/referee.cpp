#include "referee.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <set>
#include <sstream>
#include <vector>

#include "physics.hpp"

namespace thud::test {
namespace {

namespace math = adapters::math;

constexpr double kTrialSeconds = 3;
constexpr double kBorneFor = 0.15;     // seconds for which the ground must have borne a body
constexpr double kLongestHop = 0.04;   // seconds in the air that still count as borne
constexpr float kLoopSpeed = 0.6F;     // m/s
constexpr float kHardKick = 2;         // m/s
constexpr double kLoneFor = 0.05;      // seconds on each side of a kick, with no other half as hard
constexpr float kPhantomShare = 0.3F;  // of a cue's speed, which the body must have felt
constexpr int kStepsLate = 2;

constexpr std::array<std::string_view, 8> kCourses{"flat",  "ramp", "bowl",   "pipe",
                                                   "hills", "kerb", "stairs", "drop"};

float magnitude(thud_vec v) { return std::sqrt(math::dot(v, v)); }

// The standard distributions differ between libraries, and a seed must mean one trial everywhere.
struct Dice {
  float between(float low, float high) {
    return low + (high - low) * static_cast<float>(engine() >> 8) / 0x1p24F;
  }
  bool chance(float share) { return between(0, 1) < share; }

  std::mt19937 engine;
};

struct Launch {
  float x = 0;
  float speed = 0;
  float height = 0;  // above the ground
};

// Builds the ground, whose height function it leaves in `ground`, and says how the body sets off.
Launch lay_course(std::string_view course, Dice& dice, scenes::GroundDef& ground, scenes::Physics& world) {
  const float slope = std::tan(dice.between(0.15F, 0.65F));
  const float radius = dice.between(2.5F, 7);
  const float size = dice.between(0.15F, 0.6F);
  const float wave = dice.between(0.4F, 1.1F);
  const float speed = dice.between(1.5F, 7);
  const auto arc = [=](float from_centre) {
    const float reach = std::min(std::abs(from_centre), 0.93F * radius);
    return radius - std::sqrt(radius * radius - reach * reach);
  };
  ground.height = [](float /*x*/, float /*z*/) { return 0.0F; };
  if (course == "ramp") {
    ground.height = [=](float x, float /*z*/) { return std::max(-x, 0.0F) * slope; };
    return dice.chance(0.7F) ? Launch{-3, speed / 3} : Launch{2, -speed};
  }
  if (course == "bowl" || course == "pipe") {
    const float across = course == "bowl" ? 1 : 0;
    ground.height = [=](float x, float z) { return arc(std::hypot(x, across * z)); };
    return {-0.65F * radius, speed / 4};
  }
  if (course == "hills" || course == "drop") {
    ground.height = [=](float x, float z) { return size * (std::sin(wave * x) + std::cos(0.7F * wave * z)); };
    return {-7, speed, course == "drop" ? dice.between(0.3F, 4) : 0};
  }
  if (course == "kerb") world.add({.position = {5, 0, 0}, .half = {10, size / 2, 12}});
  for (int stair = 1; course == "stairs" && stair <= 6; ++stair) {
    const auto place = static_cast<float>(stair);
    world.add({.position = {-6 - wave * place, 0, 0}, .half = {3, 0.2F * place, 12}});
  }
  return course == "stairs" ? Launch{-3.6F - 6 * wave, speed / 2, 1.2F} : Launch{-7, speed};
}

scenes::BodyDef throw_body(Dice& dice, const scenes::GroundDef& ground, const Launch& launch,
                           bool flat_world) {
  const float shape = dice.between(0, 1);
  const float radius = dice.between(0.08F, 0.5F);
  scenes::BodyDef body{.material = "wood",
                       .half = {radius, radius, radius},
                       .mass = dice.between(0.3F, 30),
                       .friction = dice.between(0.2F, 0.8F),
                       .bounce = dice.chance(0.5F) ? 0 : dice.between(0.1F, 0.6F),
                       .ball = shape<0.5F, .barrel = shape> 0.88F};
  const bool round = body.ball || body.barrel;
  if (!round) {
    body.half = {radius + 0.1F, dice.between(0.4F, 1) * radius + 0.04F,
                 dice.between(0.7F, 1.2F) * radius + 0.1F};
    body.friction = dice.between(0.01F, 0.3F);
    body.heading = dice.chance(0.5F) ? dice.between(-1, 1) : 0;
  }
  // It starts just clear of the ground, and lying along it.
  const float z = flat_world ? 0 : dice.between(-0.8F, 0.8F);
  const float rise = (ground.height(launch.x + 0.3F, z) - ground.height(launch.x - 0.3F, z)) / 0.6F;
  const bool level = rise == 0;
  body.angle = std::atan(rise) + (launch.height > 0 && !level ? dice.between(-1, 1) : 0);
  if (!level) body.heading = 0;
  const float clearance = (body.half.y + (level ? 0.002F : 0.06F)) * std::hypot(1.0F, rise);
  body.position = {launch.x, ground.height(launch.x, z) + clearance + launch.height, z};
  const float aside = flat_world || body.barrel ? 0 : dice.between(-0.3F, 0.3F);
  body.velocity = math::scaled({1, rise, aside}, launch.speed / std::hypot(1.0F, rise));
  body.spin = round && dice.chance(0.7F) ? -launch.speed / radius : 0;
  return body;
}

// What happened in one physics step.
struct Observed {
  float kick = 0;  // the change of velocity and spin, less gravity's, in m/s
  float push = 0;  // the same without the spin
  float speed = 0;
  bool tumbling = false;
  bool looping = false;
  std::vector<float> impacts;  // their speeds
};

void read_cues(const thud_engine* engine, std::set<std::uint64_t>& loops, Observed& step) {
  const thud_cue_list cues = thud_cues(engine);
  for (std::uint32_t index = 0; index < cues.count; ++index) {
    const thud_cue& cue = *thud_cue_at(cues, index);
    const std::string_view kind = cue.kind;
    if (cue.op == THUD_CUE_STOP) loops.erase(cue.voice.value);
    if (cue.op != THUD_CUE_PLAY) continue;
    if (kind == "impact") step.impacts.push_back(cue.speed);
    if (kind == "slide" || kind == "roll") loops.insert(cue.voice.value);
  }
  step.looping = !loops.empty();
}

std::vector<Observed> observe(const Trial& trial, std::string& shape) {
  Config config;
  config.mixer = false;
  const Engine engine(config);
  const auto world = scenes::make_physics(trial.physics, engine, {.threads = 0, .max_bodies = 64});
  Dice dice{
      std::mt19937(trial.seed * 131 +
                   static_cast<std::uint32_t>(std::ranges::find(kCourses, trial.course) - kCourses.begin()))};
  const int cells = std::array{23, 31, 47, 95}[dice.engine() % 4];
  scenes::GroundDef ground{.cell = 24 / static_cast<float>(cells + 1),
                           .cells_x = cells,
                           .cells_z = cells,
                           .height_field = dice.chance(0.4F)};
  ground.from = -12;
  const Launch launch = lay_course(trial.course, dice, ground, *world);
  world->add_ground(ground);
  const scenes::BodyDef def = throw_body(dice, ground, launch, world->is_flat());
  const thud_key body = world->add(def);
  const bool round = def.ball || def.barrel;
  const float reach = round ? def.half.x : std::hypot(def.half.x, def.half.y);
  shape = std::string(round ? "round " : "box ") + (ground.height_field ? "field" : "mesh");

  const float dt = 1 / static_cast<float>(trial.hz);
  std::vector<Observed> steps;
  std::set<std::uint64_t> loops;
  scenes::Motion before = world->motion(body);
  thud_vec spin_before = world->spin(body);
  while (static_cast<double>(steps.size()) < kTrialSeconds * trial.hz && std::abs(before.position.x) < 10 &&
         std::abs(before.position.z) < 10) {
    world->step(dt);
    const scenes::Motion after = world->motion(body);
    const thud_vec spin = world->spin(body);
    Listener listener;
    listener.position = {after.position.x, after.position.y + 1, after.position.z + 1};
    thud_listener_set(engine, &listener);
    thud_update(engine, dt);
    const thud_vec fallen = math::sum(before.velocity, {0, -scenes::kGravity * dt, 0});
    Observed& step = steps.emplace_back();
    step.push = magnitude(math::less(after.velocity, fallen));
    step.kick = step.push + reach * magnitude(math::less(spin, spin_before));
    step.speed = magnitude(after.velocity);
    step.tumbling = !round && reach * std::hypot(spin.x, spin.z) > 0.5F * step.speed;
    read_cues(engine, loops, step);
    before = after;
    spin_before = spin;
  }
  return steps;
}

// Compares what was heard in one trial with what the body felt.
class Judge {
 public:
  explicit Judge(const Trial& trial) : trial_(trial), steps_(observe(trial, shape_)) {
    for (int index = 0; index + kStepsLate < std::ssize(steps_); ++index) {
      judge_loop(index);
      judge_kick(index);
      judge_impacts(index);
    }
  }

  const Score& score() const { return score_; }

 private:
  std::span<const Observed> around(int index, int reach) const {
    return {steps_.begin() + std::max(index - reach, 0),
            steps_.begin() + std::min(index + reach + 1, static_cast<int>(steps_.size()))};
  }

  void note_fault(const char* what, int index, float speed) {
    std::ostringstream line;
    line << what << ": " << trial_.physics << ' ' << trial_.course << ' ' << trial_.hz << " Hz, seed "
         << trial_.seed << ", " << shape_ << ", step " << index << ", " << speed << " m/s\n";
    score_.faults += line.str();
  }

  void judge_loop(int index) {
    const Observed& step = steps_[index];
    const float weight = scenes::kGravity / static_cast<float>(trial_.hz);
    const bool pushed = step.push > 0.3F * weight;
    if (pushed) last_pushed_ = index;
    if (index - last_pushed_ > kLongestHop * trial_.hz || step.tumbling || step.speed < kLoopSpeed / 2)
      borne_since_ = index;
    if (pushed && index - borne_since_ > kBorneFor * trial_.hz && step.speed > kLoopSpeed) {
      ++score_.borne_steps;
      score_.loops_heard += step.looping ? 1 : 0;
      if (!step.looping) note_fault("silent", index, step.speed);
    }
  }

  void judge_kick(int index) {
    const Observed& step = steps_[index];
    const auto rivals =
        std::ranges::count_if(around(index, static_cast<int>(std::lround(kLoneFor * trial_.hz))),
                              [&](const Observed& other) { return other.kick > step.kick / 2; });
    if (step.kick <= kHardKick || rivals != 1) return;
    const bool heard = std::ranges::any_of(around(index, kStepsLate),
                                           [](const Observed& other) { return !other.impacts.empty(); });
    ++score_.kicks;
    score_.hits_heard += heard ? 1 : 0;
    if (!heard) note_fault("missed", index, step.kick);
  }

  void judge_impacts(int index) {
    // On flat ground nothing should knock, unless the engine has really tripped the body over an edge.
    const float felt = std::ranges::max_element(around(index, 1), {}, &Observed::kick)->kick;
    tripped_ = tripped_ || felt > kHardKick;
    for (const float speed : steps_[index].impacts) {
      const bool phantom = felt < kPhantomShare * speed || (trial_.course == "flat" && !tripped_);
      ++score_.impacts;
      score_.phantoms += phantom ? 1 : 0;
      if (phantom) note_fault("phantom", index, speed);
    }
  }

  const Trial& trial_;
  std::string shape_;
  std::vector<Observed> steps_;
  Score score_;
  int borne_since_ = 0;
  int last_pushed_ = 0;
  bool tripped_ = false;
};

}  // namespace

Score& Score::operator+=(const Score& more) {
  borne_steps += more.borne_steps;
  loops_heard += more.loops_heard;
  kicks += more.kicks;
  hits_heard += more.hits_heard;
  impacts += more.impacts;
  phantoms += more.phantoms;
  faults += more.faults;
  return *this;
}

std::string Score::summary() const {
  std::ostringstream text;
  text.precision(1);
  text << std::fixed << "loops heard " << 100 * loop_share() << "% of " << borne_steps << ", hits heard "
       << 100 * hit_share() << "% of " << kicks << ", phantom knocks " << 100 * phantom_share() << "% of "
       << impacts;
  return text.str();
}

std::span<const std::string_view> courses() { return kCourses; }

Score run_trial(const Trial& trial) { return Judge(trial).score(); }

}  // namespace thud::test
