#include "support/rig.hpp"

#include <cmath>
#include <cstdio>
#include <sstream>
#include <stdexcept>

namespace thud::test {
namespace {

void load_tone(void* /*user*/, const char* path, thud_reply* reply) {
  std::istringstream name(path);
  double hz = 0;
  double seconds = 0;
  std::uint32_t rate = 48000;
  char bar = 0;
  if (!(name >> hz >> bar >> seconds)) return thud_reply_error(reply, "is no tone; name one");
  if (name >> bar) name >> rate;
  const Samples samples = tone(hz, seconds, rate);
  const thud_audio audio{sizeof audio, samples.data(), static_cast<std::uint32_t>(samples.size()), 1, rate};
  thud_reply_audio(reply, &audio);
}

void keep_message(void* text, const thud_message* message) {
  *static_cast<std::string*>(text) += std::to_string(message->line) + ": " + message->text + '\n';
}

thud_config logging_to(thud_config config, std::string& warnings, const thud_bank* bank) {
  config.bank = bank;
  config.log = keep_message;
  config.log_user = &warnings;
  return config;
}

}  // namespace

Bank try_bank(const std::string& text, std::string& messages, bool audio) {
  const thud_bank_source source{sizeof source, text.data(), text.size(), "bank",       audio,
                                nullptr,       load_tone,   nullptr,     keep_message, &messages};
  thud_bank* bank = nullptr;
  thud_bank_load(&source, &bank, nullptr);
  return Bank(bank);
}

Bank bank_of(const std::string& text, bool audio) {
  std::string messages;
  Bank bank = try_bank(text, messages, audio);
  if (!bank) throw std::runtime_error(messages);
  return bank;
}

std::string plain_bank(const std::string& more) {
  return R"(
    default_surface = "stone"
    defaults = { random_db = [0, 0], random_cents = [0, 0], distance = [1e7, 2e7] }
    [surfaces.wood]
    base = "stone"
    materials = ["Oak*"]
    terrain_layers = ["Boards"]
    voxels = [1]
    [surfaces.metal]
    base = "stone"
    voxels = [2]
    [surfaces.grass]
    base = "stone"
    terrain_layers = ["Meadow"]
    [surfaces.water]
    base = "stone"
    [surfaces.stone]
    step.clips = "440_0.1"
    jump.clips = "440_0.1"
    land.clips = "440_0.1"
    impact.clips = "440_0.1"
    slide.clips = "100_0.5"
    roll.clips = "100_0.5"
  )" + more;
}

std::string Cue::line() const {
  std::ostringstream out;
  out << std::hexfloat << time << ' ' << op << ' ' << voice.value << ' ' << kind_text << ' ' << source << ' '
      << surface_text << ' ' << other_text << ' ' << clip_text << ' ' << gain << ' ' << pitch << ' ' << radius
      << ' ' << position.x << ' ' << position.y;
  return out.str();
}

Words each(const Cues& cues, std::string Cue::*field) {
  Words words;
  for (const Cue& cue : cues) words.push_back(cue.*field);
  return words;
}

Words lines_of(const Cues& cues) {
  Words lines;
  for (const Cue& cue : cues) lines.push_back(cue.line());
  return lines;
}

void keep_cues(const thud_engine* engine, Cues& cues) {
  for (const thud_cue& cue : thud::Cues(engine))
    cues.push_back({cue, cue.kind, cue.surface, cue.other, cue.clip, cue.bus, cue.why});
}

Config without_mixer() {
  Config config;
  config.mixer = false;
  config.origin_listener = THUD_SWITCH_ON;
  config.explain = true;
  return config;
}

Rig::Rig(const std::string& bank, thud_config config)
    : config_(config), engine_(logging_to(config, warnings, bank.empty() ? nullptr : bank_of(bank).get())) {
  if (engine_ == nullptr) throw std::runtime_error("the engine was not made");
  walker.id = 1;
  walker.ground_object = kFloor;
}

void Rig::update(double dt, double real_dt) {
  if (thud_update_scaled(engine_, dt, real_dt) != THUD_OK) throw std::runtime_error(warnings);
  keep_cues(engine_, cues);
  time += real_dt;
  render(real_dt);
}

void Rig::wait(double seconds) {
  for (long frame = std::lround(seconds / kFrame); frame > 0; --frame) update();
}

void Rig::render(double seconds) {
  if (!config_.mixer) return;
  rendered_ += seconds;
  const std::size_t first = samples.size();
  samples.resize(static_cast<std::size_t>(std::lround(rendered_ * config_.sample_rate)) * config_.channels);
  thud_render(engine_, samples.data() + first,
              static_cast<std::uint32_t>((samples.size() - first) / config_.channels));
}

void Rig::report(thud_pos position, bool grounded) {
  walker.position = position;
  walker.grounded = grounded;
  thud_walker_report(engine_, &walker);
}

void Rig::walk(double from, double to, double speed, double hz) {
  const auto frames = static_cast<int>(std::lround(std::abs(to - from) / speed * hz));
  for (int frame = 0; frame < frames; ++frame) {
    report({from + (to - from) * frame / frames, 0, 0});
    update(1 / hz);
  }
}

void Rig::fall(double speed) {
  for (auto frame = static_cast<int>(speed / 9.81 * 60); frame > 0; --frame) {
    report({walker.position.x, (speed - 9.81 / 2 * frame * kFrame) * frame * kFrame, 0}, false);
    update();
  }
  for (int frame = 0; frame < 20; ++frame) {
    report({walker.position.x, 0, 0});
    update();
  }
}

void Rig::foot(std::uint32_t foot, float weight) {
  Foot event;
  event.walker = walker.id;
  event.foot = foot;
  event.weight = weight;
  thud_foot_report(engine_, &event);
}

void Rig::tag(thud_key object, const char* surface) const {
  Object description;
  description.id = object;
  description.tag = surface;
  thud_object_set(engine_, &description);
}

void Rig::play(const char* kind, thud_pos position, thud_key id, float gain, float pitch) const {
  Sound sound;
  sound.id = id;
  sound.kind = kind;
  sound.position = position;
  sound.gain = gain;
  sound.pitch = pitch;
  if (thud_sound_play(engine_, &sound) != THUD_OK) throw std::runtime_error(engine_.last_error().message);
}

Cues Rig::of(thud_cue_op op, const std::string& kind) const {
  Cues found;
  for (const Cue& cue : cues) {
    if (cue.op == op && (kind.empty() || cue.kind_text == kind)) found.push_back(cue);
  }
  return found;
}

Samples Rig::audio(double from, double to, std::uint32_t channel) const {
  Samples found;
  const auto at = [&](double seconds) {
    return static_cast<std::size_t>(seconds * config_.sample_rate) * config_.channels;
  };
  for (std::size_t i = at(from) + channel; i < std::min(at(to), samples.size()); i += config_.channels)
    found.push_back(samples[i]);
  return found;
}

}  // namespace thud::test
