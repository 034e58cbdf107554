#include "output/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>

#include "messages.hpp"
#include "output/report_data.hpp"
#include "output/sound_file.hpp"

namespace thud::cli {
namespace {

// A page has to open, however long the run.
constexpr double kMostAudioSeconds = 600;

constexpr unsigned char kPage[] = {
#include "report_page.inc"
};

// The page's two modules are joined into one script, in which the second needs no import of the first.
std::string page_without_import() {
  std::string page(std::begin(kPage), std::end(kPage));
  const std::size_t start = page.find("\nimport ");
  return page.erase(start, page.find('\n', start + 1) - start);
}

class Report : public Sink {
 public:
  // Until the end, the page's own temporary file holds the encoded audio.
  Report(const Output& output, const RunInfo& info)
      : output_(output),
        info_(info),
        spectrogram_(info.rate),
        audio_(create_sound_file(output.temporary, {.samplerate = static_cast<int>(info.rate),
                                                    .channels = 2,
                                                    .format = SF_FORMAT_OGG | SF_FORMAT_VORBIS})) {
    if (!audio_)
      throw BadInput(fmt::format("{}: its audio cannot be encoded ({}); try --rate 48000", output.name,
                                 sf_strerror(nullptr)));
  }

  void update(const Cues& cues, const thud_stats& stats) override {
    voices_ = stats.voices;
    for (const thud_cue& cue : cues) {
      if (PageCues::is_shown(cue) && cue_count_++ < kMostPageCues) cues_.add(cue, cue.time);
    }
  }

  void audio(std::span<const float> samples) override {
    std::vector<float> stereo;
    for (std::size_t at = 0; at < samples.size(); at += info_.channels, ++frames_) {
      std::array<float, 2> sides{};
      for (std::size_t channel = 0; channel < info_.channels; ++channel) {
        const bool central = info_.channels == 1 || channel == 2;
        for (std::size_t side = 0; side < 2; ++side)
          sides[side] += central || channel % 2 == side ? samples[at + channel] : 0;
      }
      spectrogram_.add((sides[0] + sides[1]) / 2, voices_);
      if (seconds() < kMostAudioSeconds) stereo.insert(stereo.end(), sides.begin(), sides.end());
    }
    if (sf_write_float(audio_.get(), stereo.data(), std::ssize(stereo)) != std::ssize(stereo))
      fail_to_write(output_.name);
  }

  void finish() override {
    audio_.reset();
    std::ostringstream ogg;
    ogg << std::ifstream(output_.temporary, std::ios::binary).rdbuf();
    const std::string data = fmt::format(
        R"({{"title":{},"bank":{},"seconds":{},"audio_seconds":{},"cues_left_out":{},{},{},"audio":"{}"}})",
        page_string(info_.title), page_string(info_.bank), seconds(), std::min(seconds(), kMostAudioSeconds),
        cue_count_ - cues_.count(), spectrogram_.json(), cues_.json(), base64_of(ogg.str()));
    constexpr std::string_view kMark = "{\"run\": null}";
    std::string page = page_without_import();
    std::ofstream file(output_.temporary, std::ios::binary);
    file << page.replace(page.find(kMark), kMark.size(), data);
    file.close();
    if (!file) fail_to_write(output_.name);
  }

 private:
  double seconds() const { return static_cast<double>(frames_) / info_.rate; }

  Output output_;
  RunInfo info_;
  Spectrogram spectrogram_;
  SoundFile audio_;
  PageCues cues_;
  std::size_t cue_count_ = 0;
  std::uint64_t frames_ = 0;
  std::uint32_t voices_ = 0;
};

}  // namespace

std::unique_ptr<Sink> make_report(const Output& output, const RunInfo& info) {
  return std::make_unique<Report>(output, info);
}

}  // namespace thud::cli
