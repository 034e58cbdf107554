// Renders an engine's sound for the page, with its cues, its spectrogram and the levels of its buses.
#pragma once

#include <string>
#include <vector>

#include "output/report_data.hpp"
#include "thud/thud.hpp"

namespace thud::cli {

class Recorder {
 public:
  static constexpr std::uint32_t kRate = 48000;
  static constexpr std::uint32_t kChannels = 2;

  // The paths of the buses that get a meter. The engine can keep only the first fifteen apart.
  explicit Recorder(std::vector<std::string> buses);
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  // The settings for the engine. They point into the recorder.
  thud_config config_for(const thud_bank* bank);

  // Call it after each update, with the seconds that the update covered.
  void record(thud_engine* engine, double seconds);

  // Forgets what was recorded so far. `time` is the engine's time now.
  void restart(double time);

  // Returns a line of JSON, followed by the interleaved samples as floats.
  std::string reply() const;

 private:
  void render_block(thud_engine* engine, std::uint32_t frames, std::uint32_t voices);
  void meter_block(std::size_t samples);

  std::vector<std::string> buses_;
  std::vector<const char*> stem_names_;
  std::vector<std::vector<float>> stems_;  // The first has all that belongs to no metered bus.
  std::vector<std::string> warnings_;

  double start_time_ = 0;
  double seconds_ = 0;
  std::vector<float> samples_;
  std::vector<std::vector<float>> peaks_;  // of each bus, in each period of the meters
  Spectrogram spectrogram_;
  PageCues cues_;
};

}  // namespace thud::cli
