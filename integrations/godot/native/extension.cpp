// The entry point, and the playback that Godot's audio thread mixes.
#include "banks.hpp"
#include "classes.hpp"
#include "engine.hpp"

#include <atomic>

namespace thud::godot {
namespace {

using Arguments = const GDExtensionConstTypePtr*;

struct Playback {
  static constexpr const char* kName = "ThudNativePlayback";
  static constexpr const char* kBase = "AudioStreamPlayback";

  std::shared_ptr<SharedMixer> shared;
  std::atomic<bool> playing = false;
};

void mix(void* self, Arguments arguments, void* result) {
  float* samples = *static_cast<float* const*>(arguments[0]);
  const std::int64_t frames = *static_cast<const std::int64_t*>(arguments[2]);
  SharedMixer& shared = *static_cast<Playback*>(self)->shared;
  if (frames > 0) shared.started = true;
  const thud_result rendered =
      thud_mixer_render(shared.mixer.get(), samples, static_cast<std::uint32_t>(frames));
  *static_cast<std::int64_t*>(result) = rendered == THUD_OK ? frames : 0;
}

template <bool kPlaying>
void set_playing(void* self, Arguments /*none*/, void* /*result*/) {
  static_cast<Playback*>(self)->playing = kPlaying;
}

void is_playing(void* self, Arguments /*none*/, void* result) {
  *static_cast<bool*>(result) = static_cast<Playback*>(self)->playing;
}

GDExtensionClassCallVirtual playback_override(void* /*user*/, GDExtensionConstStringNamePtr name,
                                              std::uint32_t /*hash*/) {
  if (Name("_mix").is(name)) return mix;
  if (Name("_start").is(name)) return set_playing<true>;
  if (Name("_stop").is(name)) return set_playing<false>;
  if (Name("_is_playing").is(name)) return is_playing;
  return nullptr;
}

void instantiate_playback(void* self, Arguments /*none*/, void* result) {
  const Made<Playback> made = make<Playback>();
  made.instance->shared = static_cast<OutputStream*>(self)->shared;
  GODOT(RefSetObject, ref_set_object)(result, made.object);
  // Mixing no frames makes Godot look `_mix` up now, so that the audio thread need not make names.
  const Method<std::array<void*, 2>, double, std::int64_t> mix_audio(Playback::kBase, "mix_audio",
                                                                     3341291446);
  mix_audio(made.object, 1, 0);
}

GDExtensionClassCallVirtual stream_override(void* /*user*/, GDExtensionConstStringNamePtr name,
                                            std::uint32_t /*hash*/) {
  return Name("_instantiate_playback").is(name) ? instantiate_playback : nullptr;
}

void initialise(void* library, GDExtensionInitializationLevel level) {
  if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
  const Binder<Playback> playback(library, playback_override);
  const Binder<OutputStream> output(library, stream_override);
  const Binder<ScriptBank> bank(library);
  bank.bind<&ScriptBank::load>("load");
  bank.bind<&ScriptBank::catalogue>("catalogue");
  const Binder<ScriptEngine> engine(library);
#define THUD_BIND(method) (engine.bind<&ScriptEngine::method>(#method))
  THUD_BIND(start);
  THUD_BIND(update);
  THUD_BIND(step_physics);
  THUD_BIND(read_solved_motion);
  THUD_BIND(contact_points);
  THUD_BIND(stats);
  THUD_BIND(set_bank);
  THUD_BIND(add_output);
  THUD_BIND(take_trace);
  THUD_BIND(set_object);
  THUD_BIND(remove_object);
  THUD_BIND(set_blend);
  THUD_BIND(set_plane);
  THUD_BIND(set_volume);
  THUD_BIND(remove_volume);
  THUD_BIND(surface_at);
  THUD_BIND(match_name);
  THUD_BIND(report_walker);
  THUD_BIND(report_foot);
  THUD_BIND(jump);
  THUD_BIND(remove_walker);
  THUD_BIND(report_wheel);
  THUD_BIND(play);
  THUD_BIND(stop);
  THUD_BIND(set_listener);
  THUD_BIND(set_occlusion);
  THUD_BIND(set_snapshot);
  THUD_BIND(set_paused);
  THUD_BIND(set_suspended);
  THUD_BIND(set_sample_rate);
#undef THUD_BIND
}

// The classes stay registered: the audio server frees its last playback after extensions are told to end.
void finish(void* /*library*/, GDExtensionInitializationLevel /*level*/) {}

}  // namespace
}  // namespace thud::godot

THUD_API GDExtensionBool thud_godot_start(GDExtensionInterfaceGetProcAddress find_function,
                                          GDExtensionClassLibraryPtr library,
                                          GDExtensionInitialization* setup) {
  thud::godot::find_function = find_function;
  *setup = {GDEXTENSION_INITIALIZATION_SCENE, library, thud::godot::initialise, thud::godot::finish};
  return 1;
}
