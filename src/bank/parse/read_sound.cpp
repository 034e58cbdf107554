#include "bank/parse/read_sound.hpp"

#include <algorithm>

#include "bank/parse/read_clips.hpp"
#include "bank/parse/read_recipe.hpp"
#include "bank/parse/spelling.hpp"
#include "bank/parse/variants.hpp"
#include "bank/schema/keys.hpp"
#include "bank/schema/read_keys.hpp"
#include "base/random.hpp"

namespace thud::bank {
namespace {

constexpr std::size_t kMaxSounds = 32768;
constexpr std::size_t kMaxCombinations = 32768;  // sounds that mix several variants, on top of those

void read_settings(Reading& reading, const Tables& keys, Sound& sound) {
  const Name kind = sound.kind.name;
  read_keys(keys, setting_keys(), sound, kind);
  sound.volume = gain_from_db(sound.volume_db);
  if (std::string bus; keys.read("bus", bus)) sound.bus = bus_at(reading, *keys.find("bus"), bus);
  // A bank that says how loud a sound is gets exactly that, so the built-in bank's scaling by body gives way.
  const auto is_written = [&](const char* key) {
    return keys.find(key) != nullptr && !keys.find(key)->built_in;
  };
  if (is_written("gain") || is_written("reference_mass")) {
    if (!is_written("mass_db")) sound.mass_db = 0;
    if (!is_written("size_db")) sound.size_db = 0;
  }
  // Nothing would ever stop a looping step or impact, so these kinds ignore `loop`.
  const bool is_fixed = kinds::is_footwork(kind) || (kinds::is_contact(kind) && !kinds::is_wheel(kind));
  if (is_fixed) sound.loop = kinds::is_loop(kind);
}

// The tables of a list, as far as the first that says what to play. That one replaces all that later ones say
// of it.
Tables up_to_a_source(const Tables& tables) {
  Tables sources;
  for (const Node* table : tables) {
    sources.append(table);
    if (names_a_source(*table)) break;
  }
  return sources;
}

class SoundReader {
 public:
  SoundReader(Reading& reading, const SoundTables& tables)
      : reading_(reading), tables_(tables), defaults_(defaults_for(reading, tables.kind)) {}

  // Reads the sound as it is with some of its variants, and then with each further one that may apply.
  Sound& read(const Combination& combination) {
    Tables keys = combination.tables();
    keys.append(tables_.own);
    const Node& where = keys.empty() ? tables_.surface_keys.front() : keys.front();
    keys.append(defaults_);
    const std::string path = tables_.surface.text + '.' + tables_.kind.text;
    Sound& sound = add_sound(path + combination.path(), where);
    sound.clips_id = name_of(path + combination.source_path());
    sound.is_variant = !combination.is_root();
    if (!count_sound(combination)) return sound;

    read_settings(reading_, keys, sound);
    Tables sources = combination.source_tables();
    sources.append(tables_.own);
    sources = up_to_a_source(sources);
    sources.append(defaults_);
    read_sources(sources, keys, where, sound);
    read_layers(combination, keys, sound);

    for (const Combination::Option& option : combination.options()) {
      const Combination next = combination.with(option);
      if (next.is_as_written() || has_room_to_combine())
        sound.variants.push_back({option.variant->condition, &read(next)});
    }
    return sound;
  }

 private:
  Sound& add_sound(std::string path, const Node& where) {
    Sound& sound = reading_.bank.sounds.emplace_back();
    sound.id = name_of(path);
    sound.path = std::move(path);
    sound.index = static_cast<std::uint32_t>(reading_.bank.sounds.size() - 1);
    sound.line = where.built_in && !reading_.roots.front().built_in ? 0 : where.line;
    sound.surface = tables_.surface.text.c_str();
    sound.kind = tables_.kind;
    return sound;
  }

  // False if the sound that was added last is one too many.
  bool count_sound(const Combination& combination) {
    if (!combination.is_as_written()) ++reading_.combinations;
    if (reading_.bank.sounds.size() - reading_.combinations <= kMaxSounds) return true;
    reading_.report.error(reading_.roots.front(),
                          "the bank has more than the limit of 32768 sounds; remove some");
    return false;
  }

  void read_layers(const Combination& combination, const Tables& keys, Sound& parent) {
    if (parent.silent()) {
      const Node* written = keys.empty() ? nullptr : keys.front().find("layers");
      if (written != nullptr)
        reading_.report.warn(*written,
                             "the layers of a silent sound never play; make one of them the sound itself");
      return;
    }
    const Tables all = keys.inside("layers");
    for (const Node* entry : all.entries()) {
      const Tables own = all.named(name_of_path(entry->key));
      Sound& sound = add_sound(parent.path + ".layers." + entry->key, *entry);
      if (!count_sound(combination)) return;
      sound.is_variant = true;
      sound.clips_id = hash_of(tables_.surface.name, tables_.kind.name, name_of(entry->key));
      Tables inherited = own;
      inherited.append(keys);
      read_settings(reading_, inherited, sound);
      sound.volume_db = parent.volume_db + value_of<float>(own, setting_keys(), "volume_db");
      sound.volume = gain_from_db(sound.volume_db);
      read_sources(up_to_a_source(own), own, *entry, sound);

      Layer layer{&sound};
      read_keys(own, layer_keys(), layer);
      if (!sound.silent() && layer.chance > 0) parent.layers.push_back(layer);
    }
  }

  // Running out is no error, because each variant still plays on its own.
  bool has_room_to_combine() {
    if (reading_.combinations < kMaxCombinations) return true;
    reading_.report.warn(
        reading_.roots.front(),
        "the variants combine in more than the limit of 32768 ways, so in the last surfaces only the "
        "first that applies is heard; use fewer variants in each sound");
    return false;
  }

  void read_sources(const Tables& sources, const Tables& keys, const Node& where, Sound& sound) {
    sources.read("event", sound.event);
    const Node* clips = sources.find("clips");
    if (clips != nullptr && clips->type == Node::Type::kArray) read_clips(reading_, *clips, sources, sound);
    // `clips = []` silences an event that the defaults gave, too.
    if (clips != nullptr && clips->children.empty() && up_to_a_source(sources).find("event") == nullptr)
      sound.event.clear();

    const Node* synth = sources.find("synth");
    const bool has_other = clips != nullptr || sources.find("event") != nullptr;
    const bool asked = synth != nullptr && (synth->type == Node::Type::kTable || synth->flag);
    if (asked || (synth == nullptr && !has_other)) read_synth(keys.inside("synth"), where, sound);
  }

  void read_synth(const Tables& keys, const Node& where, Sound& sound) {
    sound.synth = reading_.recipes.recipe_of(keys, tables_.surface_keys, sound.kind.name, sound.loop);
    // A misspelt "clips" has been reported already.
    if (sound.synth || std::ranges::count(where.children, Node::Type::kFaulty, &Node::type) > 0) return;
    reading_.report.error(where, in_quotes(sound.path) + " has nothing to play; give it clips, an event or " +
                                     "synth = { material = \"wood\" }, or write clips = [] for silence");
  }

  Reading& reading_;
  const SoundTables& tables_;
  Tables defaults_;
};

}  // namespace

bool names_a_source(const Node& table) {
  return table.find("clips") != nullptr || table.find("event") != nullptr || table.find("synth") != nullptr;
}

Tables defaults_for(const Reading& reading, Label kind) {
  Tables defaults;
  for (const Node* root : reading.roots) {
    defaults.append(Tables{root}.inside("kinds").named(name_of_path(kind.text)));
    defaults.append(root->find("defaults"));
  }
  return defaults;
}

const Sound& read_sound(Reading& reading, const SoundTables& tables) {
  const WrittenVariant variants = read_variants(reading, tables.own);
  return SoundReader(reading, tables).read(Combination(variants));
}

}  // namespace thud::bank
