#include "output/cue_file.hpp"

#include <fmt/format.h>

#include <array>
#include <fstream>
#include <iterator>

#include "output/json_text.hpp"

namespace thud::cli {
namespace {

class CueFile : public Sink {
 public:
  CueFile(const Output& output, bool with_drops, bool full)
      : name_(output.name), file_(output.temporary, std::ios::binary), with_drops_(with_drops), full_(full) {}

  void update(const Cues& cues, const thud_stats& /*stats*/) override {
    for (const thud_cue& cue : cues) {
      if ((cue.op == THUD_CUE_MIX && !full_) || (cue.op == THUD_CUE_DROP && !with_drops_)) continue;
      line_.clear();
      describe(cue);
      file_ << line_ << "}\n";
    }
  }

  void finish() override {
    file_.close();
    if (!file_) fail_to_write(name_);
  }

 private:
  template <typename T>
  void field(const char* name, const T& value) {
    fmt::format_to(std::back_inserter(line_), ",\"{}\":{}", name, value);
  }

  void text(const char* name, const char* value) { field(name, json_string(value)); }
  void place(thud_pos p) { field("pos", fmt::format("[{},{},{}]", p.x, p.y, p.z)); }

  void describe(const thud_cue& cue) {
    constexpr std::array kOps{"play", "set", "stop", "noise", "drop", "mix"};
    fmt::format_to(std::back_inserter(line_), R"({{"t":{},"op":"{}")", cue.time, kOps.at(cue.op));
    if (cue.voice.value != 0) field("voice", cue.voice.value);
    if (full_ && cue.voice.value != 0) describe_mix(cue);
    if (cue.op == THUD_CUE_STOP || cue.op == THUD_CUE_MIX) return;
    if (cue.op != THUD_CUE_SET) describe_cause(cue);
    if (cue.op == THUD_CUE_PLAY) describe_sound(cue);
    field("speed", cue.speed);
    if (cue.op == THUD_CUE_DROP) text("why", cue.why);
    if (cue.op == THUD_CUE_NOISE) field("loudness", cue.loudness);
    if (cue.op == THUD_CUE_NOISE) field("radius", cue.radius);
    if (cue.voice.value != 0) field("gain", cue.gain);
    if (cue.voice.value != 0) field("pitch", cue.pitch);
    place(cue.position);
  }

  void describe_cause(const thud_cue& cue) {
    text("kind", cue.kind);
    field("source", cue.source != THUD_NO_KEY ? std::to_string(cue.source) : "null");
    text("source_type", source_type_word(cue.source_type));
    text("surface", cue.surface);
    if (with_drops_ && cue.surface_name != 0) text("decided_by", thud_decider_string(cue.decided_by));
    if (cue.other_name != 0) text("other", cue.other);
    if (cue.source_type == THUD_SOURCE_OBJECT) field("mass", cue.mass);
    if (cue.foot >= 0) field("foot", cue.foot);
  }

  void describe_mix(const thud_cue& cue) {
    if (cue.op == THUD_CUE_PLAY || cue.op == THUD_CUE_STOP) field("fade", cue.fade);
    if (cue.op == THUD_CUE_STOP) return;
    field("bus_gain", cue.bus_gain);
    field("distance_gain", cue.distance_gain);
    field("rate", cue.rate);
    field("cutoff_hz", cue.cutoff_hz);
    field("right", cue.right);
    field("front", cue.front);
    field("paused", cue.paused);
  }

  void describe_sound(const thud_cue& cue) {
    text("clip", cue.clip);
    text("event", cue.event);
    text("bus", cue.bus);
    field("loop", cue.loop);
    if (cue.offset > 0) field("offset", cue.offset);
    if (!cue.panned) field("panned", false);
  }

  std::string name_;
  std::ofstream file_;
  bool with_drops_;
  bool full_;
  std::string line_;
};

}  // namespace

const char* source_type_word(thud_source_type type) {
  return std::array{"walker", "object", "play"}.at(type);
}

std::unique_ptr<Sink> make_cue_file(const Output& output, bool with_drops, bool full) {
  return std::make_unique<CueFile>(output, with_drops, full);
}

void write_stats(const Output& output, const thud_stats& stats, const thud_engine* engine) {
  std::ofstream file(output.temporary, std::ios::binary);
  file << fmt::format(R"({{"time":{},"plays":{},"steals":{},"peak_voices":{},"rejected":{},"lookups":{},)"
                      R"("provider_calls":{},"cache_hits":{},"simd":"{}","capacities":[)",
                      stats.time, stats.plays, stats.steals, stats.peak_voices, stats.rejected, stats.lookups,
                      stats.provider_calls, stats.cache_hits, stats.simd);
  thud_capacity capacity{.struct_size = sizeof capacity};
  for (std::uint32_t index = 0; thud_capacity_get(engine, index, &capacity) == THUD_OK; ++index) {
    file << fmt::format(R"({}{{"what":"{}","setting":"{}","size":{},"peak":{},"dropped":{}}})",
                        index > 0 ? "," : "", capacity.what, capacity.setting, capacity.size, capacity.peak,
                        capacity.dropped);
  }
  file << "]}\n";
  file.close();
  if (!file) fail_to_write(output.name);
}

}  // namespace thud::cli
