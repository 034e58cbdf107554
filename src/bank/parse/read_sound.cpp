#include "bank/parse/read_sound.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "bank/parse/read_recipe.hpp"
#include "bank/parse/spelling.hpp"
#include "bank/schema/keys.hpp"
#include "bank/schema/read_keys.hpp"
#include "synth/hertz.hpp"

namespace thud::bank {
namespace {

constexpr std::size_t kMaxSounds = 32768;
constexpr int kMaxMaterialDepth = 16;

Gesture gesture_of(Name kind, bool loop) {
  using enum Gesture;
  constexpr std::array<Gesture, kinds::kAll.size()> kGestures{kStep,  kJump,   kLand,  kScuff, kWade,
                                                              kClimb, kImpact, kSlide, kRoll,  kRoll,
                                                              kSlide, kLand,   kWade,  kClimb, kScuff};
  const auto found = std::ranges::find(kinds::kAll, kind, &Label::name);
  if (found != kinds::kAll.end()) return kGestures[static_cast<std::size_t>(found - kinds::kAll.begin())];
  return loop ? Gesture::kSlide : Gesture::kImpact;
}

void read_settings(const Tables& keys, Sound& sound) {
  const Name kind = sound.kind.name;
  read_keys(keys, setting_keys(), sound, kind);
  sound.volume = gain_from_db(sound.volume_db);
  // Nothing would ever stop a looping step or impact, so these kinds ignore `loop`.
  const bool is_fixed = kinds::is_footwork(kind) || (kinds::is_contact(kind) && !kinds::is_wheel(kind));
  if (is_fixed) sound.loop = kinds::is_loop(kind);
}

// Blends the loop's start into its end, and then loops from after that start.
Clip with_faded_loop(const Clip& clip, float seconds) {
  Clip faded = clip;
  Pcm& pcm = faded.pcm;
  const std::uint32_t frames = std::min(static_cast<std::uint32_t>(seconds * static_cast<float>(pcm.rate)),
                                        (pcm.loop_end - pcm.loop_start) / 2);
  for (std::uint32_t i = 0; i < frames && !faded.samples.empty(); ++i) {
    const float angle =
        std::numbers::pi_v<float> / 2 * static_cast<float>(i + 1) / static_cast<float>(frames);
    float& sample = faded.samples[pcm.loop_end - frames + i];
    sample = sample * std::cos(angle) + clip.samples[pcm.loop_start + i] * std::sin(angle);
  }
  pcm.loop_start += frames;
  pcm.samples = faded.samples.empty() ? nullptr : faded.samples.data();
  return faded;
}

class SoundReader {
 public:
  SoundReader(Reading& reading, const SoundTables& tables) : reading_(reading), tables_(tables) {
    for (const Node* root : reading.roots) {
      defaults_.append(Tables{root}.inside("kinds").named(name_of_path(tables.kind.text)));
      defaults_.append(root->find("defaults"));
    }
  }

  Sound& read(const Tables& own, std::string path, bool is_variant) {
    Sound& sound = reading_.bank.sounds.emplace_back();
    const Node& where = own.empty() ? tables_.surface_keys.front() : own.front();
    sound.id = name_of(path);
    sound.path = std::move(path);
    sound.index = static_cast<std::uint32_t>(reading_.bank.sounds.size() - 1);
    sound.line = where.built_in && !reading_.roots.front().built_in ? 0 : where.line;
    sound.surface = tables_.surface.text.c_str();
    sound.kind = tables_.kind;
    sound.is_variant = is_variant;
    if (reading_.bank.sounds.size() > kMaxSounds) {
      reading_.report.error(reading_.roots.front(),
                            "the bank has more than the limit of 32768 sounds; remove some");
      return sound;
    }

    Tables keys = own;
    keys.append(defaults_);
    read_settings(keys, sound);
    if (std::string bus; keys.read("bus", bus)) sound.bus = bus_at(reading_, *keys.find("bus"), bus);
    read_sources(own, keys, where, sound);
    read_variants(is_variant ? Tables{&own.front()} : own, own, sound);
    return sound;
  }

 private:
  // A table that says what to play replaces all that its parents said of that.
  void read_sources(const Tables& own, const Tables& keys, const Node& where, Sound& sound) {
    Tables sources;
    for (const Node* table : own) {
      sources.append(table);
      if (names_a_source(*table)) break;
    }
    sources.append(defaults_);
    sources.read("event", sound.event);
    const Node* clips = sources.find("clips");
    if (clips != nullptr && clips->type == Node::Type::kArray) read_clips(*clips, sources, sound);
    if (sound.loop && sound.loop_fade > 0) {
      for (const Clip*& clip : sound.clips)
        clip = &reading_.bank.faded_loops.emplace_back(with_faded_loop(*clip, sound.loop_fade));
    }
    if (clips != nullptr && clips->children.empty() && where.find("event") == nullptr) sound.event.clear();

    const Node* synth = sources.find("synth");
    const bool has_other = clips != nullptr || sources.find("event") != nullptr;
    const bool asked = synth != nullptr && (synth->type == Node::Type::kTable || synth->flag);
    if (asked || (synth == nullptr && !has_other)) read_synth(keys.inside("synth"), where, sound);
  }

  void read_clips(const Node& patterns, const Tables& sources, Sound& sound) {
    std::vector<std::size_t> counts;
    for (const Node& pattern : patterns.children) {
      const std::vector<const Clip*> found = reading_.clips.find(pattern);
      sound.clips.insert(sound.clips.end(), found.begin(), found.end());
      counts.push_back(found.size());
    }
    if (sound.clips.size() > kMaxClipsInSound) {
      reading_.report.error(patterns, "these match more than the limit of 256 clips; narrow them");
    }
    std::vector<float> weights;
    if (sound.clips.empty() || std::ranges::count(counts, 0) > 0 || !sources.read("weights", weights)) return;

    const Node& where = *sources.find("weights");
    if (weights.size() == sound.clips.size()) {
      sound.weights = weights;
    } else if (weights.size() == counts.size()) {
      for (std::size_t i = 0; i < counts.size(); ++i)
        sound.weights.insert(sound.weights.end(), counts[i], weights[i]);
    } else {
      reading_.report.error(where, "\"weights\" has " + std::to_string(weights.size()) + " numbers for " +
                                       std::to_string(sound.clips.size()) + " clips; give one for each clip");
      return;
    }
    if (std::ranges::max(weights) == 0) reading_.report.error(where, "\"weights\" are all 0; raise one");
    if (sound.order != Order::kRandom) {
      reading_.report.warn(where,
                           R"("weights" apply only to mode = "random"; remove them, or change the mode)");
    }
  }

  void read_synth(Tables keys, const Node& where, Sound& sound) {
    const Node* name = keys.find("material");
    if (name == nullptr && keys.find("modes") == nullptr) name = tables_.surface_keys.find("synth");
    if (name == nullptr && keys.find("modes") == nullptr) {
      // A misspelt "clips" has been reported already.
      if (std::ranges::count(where.children, Node::Type::kFaulty, &Node::type) > 0) return;
      reading_.report.error(where, in_quotes(sound.path) +
                                       " has nothing to play; give it clips, an event or " +
                                       "synth = { material = \"wood\" }, or write clips = [] for silence");
      return;
    }
    Gesture gesture = gesture_of(sound.kind.name, sound.loop);
    keys.read_word("gesture", gesture);
    const Tables material = material_of(reading_, name, gesture);
    keys.append(tables_.surface_keys);
    keys.append(material);
    sound.synth = make_recipe(keys, material, gesture, reading_.report);
  }

  // `holders` are the tables whose variants these are.
  void read_variants(const Tables& holders, const Tables& parent, Sound& sound) {
    using enum Variant::When;
    const auto add = [&](const Node* table, const std::string& group, Variant variant) {
      if (table == nullptr || table->type != Node::Type::kTable) return;
      Tables own{table};
      own.append(parent);
      variant.sound = &read(own, sound.path + '.' + group + table->key, true);
      sound.variants.push_back(variant);
    };
    for (const Node* table : holders.inside("against").entries()) {
      check_partner(*table);
      add(table, "against.", {.when = kAgainst, .name = name_of(table->key)});
    }
    add(holders.find("soft"), "", {.when = kSoft});
    for (const Node* table : holders.inside("footwear").entries()) {
      add(table, "footwear.", {.when = kFootwear, .name = name_of(table->key)});
    }
    add(holders.find("crouch"), "", {.when = kStance, .stance = THUD_STANCE_CROUCH});
    add(holders.find("sneak"), "", {.when = kStance, .stance = THUD_STANCE_SNEAK});
    for (const Node* table : holders.inside("strength").entries()) {
      Variant variant{.when = kFromSpeed};
      if (!Tables{table}.read("from_speed", variant.speed) && table->find("from_speed") == nullptr) {
        reading_.report.error(*table, in_quotes(table->key) + " does not say when it plays; add from_speed");
      }
      add(table, "strength.", variant);
    }
    std::ranges::stable_sort(sound.variants, {},
                             [](const Variant& v) { return std::pair(v.when, -v.speed); });
  }

  void check_partner(const Node& table) const {
    if (reading_.bank.surface(name_of(table.key)) != nullptr) return;
    std::vector<std::string_view> names;
    names.reserve(reading_.bank.surfaces.size());
    for (const Surface& surface : reading_.bank.surfaces) names.emplace_back(surface.text);
    reading_.report.error(
        table, "there is no surface " + in_quotes(table.key) + "; " + suggestion(table.key, names));
  }

  Reading& reading_;
  const SoundTables& tables_;
  Tables defaults_;
};

}  // namespace

bool names_a_source(const Node& table) {
  return table.find("clips") != nullptr || table.find("event") != nullptr || table.find("synth") != nullptr;
}

Tables material_of(Reading& reading, const Node* name, std::optional<Gesture> gesture) {
  Tables chain;
  for (int depth = 0; name != nullptr && name->type == Node::Type::kText; ++depth) {
    const Tables tables = reading.materials.named(name_of_path(name->text));
    if (tables.empty()) {
      std::vector<std::string_view> names;
      for (const Node* entry : reading.materials.entries()) names.emplace_back(entry->key);
      reading.report.error(
          *name, "there is no material " + in_quotes(name->text) + "; " + suggestion(name->text, names));
    } else if (depth == kMaxMaterialDepth) {
      reading.report.error(*name, "materials start from each other in a cycle; remove one \"material\"");
      break;
    }
    for (const Node* table : tables) {
      if (gesture) chain.append(table->find(kinds::kAll[static_cast<std::size_t>(*gesture)].text));
      if (gesture && is_footwork(*gesture)) chain.append(table->find("feet"));
      chain.append(table);
    }
    name = tables.find("material");
  }
  return chain;
}

const Sound& read_sound(Reading& reading, const SoundTables& tables) {
  return SoundReader(reading, tables).read(tables.own, tables.surface.text + '.' + tables.kind.text, false);
}

}  // namespace thud::bank
