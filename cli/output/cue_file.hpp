// Cues and statistics as JSON. docs/cues.md describes the fields.
#pragma once

#include <memory>

#include "output/outputs.hpp"
#include "output/sink.hpp"

namespace thud::cli {

const char* source_type_word(thud_source_type type);

std::unique_ptr<Sink> make_cue_file(const Output& output, bool with_drops, bool full);

void write_stats(const Output& output, const thud_stats& stats, const thud_engine* engine);

}  // namespace thud::cli
