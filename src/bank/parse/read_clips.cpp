#include "bank/parse/read_clips.hpp"

#include <algorithm>

#include "bank/schema/keys.hpp"
#include "bank/schema/read_keys.hpp"

namespace thud::bank {
namespace {

// An entry is a path, or a table with the path and what to change about its files.
std::vector<const Clip*> clips_of_entry(Reading& reading, const Node& entry, const Sound& sound) {
  ClipEdit edit{.loops = sound.loop, .loop_fade = sound.loop ? sound.loop_fade : 0, .stereo = sound.stereo};
  if (entry.type == Node::Type::kText) return reading.clips.clips_of(entry, edit);

  if (std::ranges::count(entry.children, Node::Type::kFaulty, &Node::type) > 0) return {};
  const Node* file = entry.find("file");
  if (file == nullptr) {
    reading.report.error(entry, R"(a clip does not say which file it is; add file = "PATH")");
    return {};
  }
  read_keys({&entry}, clip_keys(), edit);
  if (edit.end && *edit.end <= edit.start) {
    reading.report.error(
        entry, R"(a clip's "end" is not after its "start"; give both in seconds from the file's start)");
    return {};
  }
  return reading.clips.clips_of(*file, edit);
}

// `counts` has the number of clips that each entry of the list gave.
void read_weights(Report& report, const Node& list, const std::vector<std::size_t>& counts, Sound& sound) {
  std::vector<float> weights;
  assign(weights, list);
  if (weights.size() == sound.clips.size()) {
    sound.weights = weights;
  } else if (weights.size() == counts.size()) {
    for (std::size_t i = 0; i < counts.size(); ++i)
      sound.weights.insert(sound.weights.end(), counts[i], weights[i]);
  } else {
    report.error(list, "\"weights\" has " + std::to_string(weights.size()) + " numbers for " +
                           std::to_string(sound.clips.size()) + " clips; give one for each clip");
    return;
  }
  if (std::ranges::max(weights) == 0) report.error(list, "\"weights\" are all 0; raise one");
  if (sound.order != Order::kRandom) {
    report.warn(list, R"("weights" apply only to mode = "random"; remove them, or change the mode)");
  }
}

}  // namespace

void read_clips(Reading& reading, const Node& list, const Tables& sources, Sound& sound) {
  std::vector<std::size_t> counts;
  for (const Node& entry : list.children) {
    const std::vector<const Clip*> found = clips_of_entry(reading, entry, sound);
    sound.clips.insert(sound.clips.end(), found.begin(), found.end());
    counts.push_back(found.size());
  }
  if (sound.clips.size() > kMaxClipsInSound) {
    reading.report.error(list, "these match more than the limit of 256 clips; narrow them");
  }
  const bool all_loaded = !sound.clips.empty() && std::ranges::count(counts, 0) == 0;
  const Node* weights = sources.value("weights");
  if (all_loaded && weights != nullptr) read_weights(reading.report, *weights, counts, sound);
}

}  // namespace thud::bank
