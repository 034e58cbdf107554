#include "banks.hpp"

namespace thud::godot {
namespace {

struct Hooks {
  // Takes a path, and returns the names in that folder. A folder's name ends in "/".
  const Variant& list_folder;
  // Takes a path, and returns stereo `samples` as bytes with their `sample_rate`, or the text of an error.
  const Variant& load_clip;
};

void list_folder(void* hooks, const char* path, thud_reply* reply) {
  const Variant entries = static_cast<Hooks*>(hooks)->list_folder.call("call", path);
  for (std::uint32_t i = 0, count = entries.size(); i < count; ++i) {
    auto name = entries[i].as<std::string>();
    const bool is_folder = name.ends_with('/');
    if (is_folder) name.pop_back();
    thud_reply_entry(reply, name.c_str(), is_folder);
  }
}

void load_clip(void* hooks, const char* path, thud_reply* reply) {
  const Variant clip = static_cast<Hooks*>(hooks)->load_clip.call("call", path);
  const Variant samples = clip["samples"];
  if (samples.is_nil()) return thud_reply_error(reply, clip.as<std::string>().c_str());
  thud_audio audio;
  thud_audio_init(&audio, sizeof audio);
  audio.samples = reinterpret_cast<const float*>(samples.bytes().data());
  audio.channels = 2;
  audio.frames = static_cast<std::uint32_t>(samples.bytes().size() / sizeof(float) / audio.channels);
  clip.read("sample_rate", audio.sample_rate);
  clip.read("loop_start", audio.loop_start);
  clip.read("loop_end", audio.loop_end);
  thud_reply_audio(reply, &audio);
}

void collect(void* messages, const thud_message* message) {
  static_cast<Variant*>(messages)->append(
      Variant::dictionary({{"is_error", message->severity == THUD_SEVERITY_ERROR},
                           {"line", message->line},
                           {"text", message->text}}));
}

Variant names_in(const thud_bank* bank, thud_bank_list list) {
  Variant names = Variant::array();
  for (std::uint32_t i = 0; i < thud_bank_count(bank, list); ++i) names.append(thud_bank_name(bank, list, i));
  return names;
}

}  // namespace

ScriptBank::ScriptBank() { load("", {}, {}, {}); }

Variant ScriptBank::load(const std::string& name, const Variant& data, const Variant& list_folder,
                         const Variant& load_clip) {
  Variant messages = Variant::array();
  Hooks hooks{list_folder, load_clip};
  thud_bank_source source;
  thud_bank_source_init(&source, sizeof source);
  source.data = data.bytes().empty() ? static_cast<const void*>("") : data.bytes().data();
  source.size = data.bytes().size();
  source.name = name.c_str();
  source.list_folder = list_folder.is_nil() ? nullptr : godot::list_folder;
  source.load_clip = godot::load_clip;
  source.user = &hooks;
  source.log = collect;
  source.log_user = &messages;
  thud_bank* bank = nullptr;
  if ((name.empty() ? thud_bank_load_built_in(&bank, nullptr) : thud_bank_load(&source, &bank, nullptr)) ==
      THUD_OK) {
    bank_.reset(bank, thud_bank_release);
  }
  return messages;
}

Variant ScriptBank::catalogue() {
  Variant sounds = Variant::array();
  thud_surface_entry surface{.struct_size = sizeof surface};
  for (std::uint32_t i = 0; thud_bank_surface(bank_.get(), i, &surface) == THUD_OK; ++i) {
    for (std::uint32_t kind = 0; kind < surface.kind_count; ++kind) {
      thud_sound_entry sound{.struct_size = sizeof sound};
      thud_bank_sound(bank_.get(), surface.sounds[kind], &sound);
      sounds.append(Variant::dictionary({{"surface", surface.name},
                                         {"kind", surface.kinds[kind]},
                                         {"loop", sound.loop},
                                         {"clips", sound.clip_count},
                                         {"min_speed", sound.min_speed},
                                         {"max_speed", sound.max_speed}}));
    }
  }
  return Variant::dictionary({{"sounds", sounds},
                              {"surfaces", names_in(bank_.get(), THUD_BANK_SURFACES)},
                              {"walker_types", names_in(bank_.get(), THUD_BANK_WALKER_TYPES)}});
}

}  // namespace thud::godot
