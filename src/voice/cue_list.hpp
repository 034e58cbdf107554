// One update's cues.
#pragma once

#include "thud/cues.h"
#include "voice/voice.hpp"

namespace thud::voice {

class CueList {
 public:
  CueList(Memory& memory, std::size_t size, Space space)
      : space_(space), entries_(reserved<Entry>(memory, size)) {}

  void begin_update(const bank::Bank& bank, Pos shift);
  void end_update();

  void add_noise(const voice::Request& request, double time);
  void add_drop(const voice::Request& request, const char* why);
  void add(thud_cue_op op, const Voice& voice, double time);

  thud_cue_list list() const {
    return {entries_.data(), static_cast<std::uint32_t>(entries_.size()), sizeof(Entry)};
  }

 private:
  struct Entry {
    thud_cue cue;
    std::uint32_t order;
  };

  thud_cue* begin_cue(thud_cue_op op, const voice::Request& request, double time);

  Space space_;
  const bank::Bank* bank_ = nullptr;
  Pos shift_{};
  Vector<Entry> entries_;
};

}  // namespace thud::voice
