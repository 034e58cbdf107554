// Loads banks for tests that look at the model rather than at what an engine does with it.
#pragma once

#include <map>

#include "bank/load.hpp"
#include "support/testing.hpp"

namespace thud::test {

struct Recording {
  Samples samples;  // interleaved; empty for a bank without audio
  std::uint32_t channels = 1;
  std::uint32_t loop_start = 0;
  std::uint32_t loop_end = 0;
  std::uint32_t frames = static_cast<std::uint32_t>(samples.size() / channels);
  std::uint32_t rate = 48000;
};

// Any path that is not here is a short tone.
using Recordings = std::map<std::string, Recording>;

struct Loaded {
  explicit Loaded(const std::string& text, Recordings files = {}, bool audio = true) {
    const auto load_clip = [](void* user, const char* path, thud_reply* reply) {
      const Recording& file =
          static_cast<Recordings*>(user)->try_emplace(path, Recording{tone(440, 0.01)}).first->second;
      const thud_audio decoded{sizeof decoded, file.samples.data(), file.frames,  file.channels,
                               file.rate,      file.loop_start,     file.loop_end};
      thud_reply_audio(reply, &decoded);
    };
    bank::Report report;
    model = bank::load(
        {sizeof(thud_bank_source), text.data(), text.size(), "bank", audio, nullptr, load_clip, &files},
        report);
    for (const bank::Message& message : report.messages()) messages += message.text + '\n';
  }

  const bank::Sound& sound(const char* surface, const char* kind, const bank::Circumstances& now = {}) const {
    if (!model) throw std::runtime_error(messages);
    const bank::Sound* found = model->surface(name_of(surface))->sound(name_of(kind));
    if (found == nullptr) throw std::runtime_error(std::string(surface) + " has no " + kind);
    return variant_for(*found, now);
  }

  // The path of its first clip, "synth", or both joined by "+".
  std::string source(const char* surface, const char* kind, const bank::Circumstances& now = {}) const {
    const bank::Sound& found = sound(surface, kind, now);
    if (found.clips.empty()) return found.synth ? "synth" : "";
    return found.clips.front()->path + (found.synth ? "+synth" : "");
  }

  bank::BankRef model;
  std::string messages;
};

}  // namespace thud::test
