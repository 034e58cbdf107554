#include "output/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <numbers>
#include <sstream>

#include "analysis/clips.hpp"
#include "messages.hpp"
#include "output/cue_file.hpp"
#include "output/json_text.hpp"
#include "output/sound_file.hpp"
#include "output/summary.hpp"

namespace thud::cli {
namespace {

// A page has to open, however long the run.
constexpr double kMostAudioSeconds = 600;
constexpr std::size_t kMostCues = 50000;
constexpr std::size_t kMostColumns = 2400;
constexpr std::size_t kRows = 128;
constexpr std::size_t kWindow = 1024;

constexpr unsigned char kPage[] = {
#include "report_page.inc"
};

std::string base64_of(std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    std::uint32_t group = 0;
    for (std::size_t i = at; i < at + 3; ++i)
      group = group << 8 | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0);
    for (std::size_t i = 0; i < 4; ++i)
      text += at + i <= bytes.size() ? kDigits[group >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

// With no "<", no name can end the script element that holds it.
std::string page_string(std::string_view text) {
  std::string quoted = json_string(text);
  for (std::size_t at = 0; (at = quoted.find('<', at)) != std::string::npos;)
    quoted.replace(at, 1, "\\u003c");
  return quoted;
}

// Columns of kRows levels from 50 Hz up, and the voices in use. When there are too many, pairs are joined.
class Spectrogram {
 public:
  explicit Spectrogram(std::uint32_t rate) : rate_(rate) {}

  void add(float sample, std::uint32_t voices) {
    const double hann = std::sin(std::numbers::pi * static_cast<double>(window_.size()) / kWindow);
    window_.push_back(static_cast<float>(sample * hann * hann));
    if (window_.size() < kWindow) return;
    if (windows_ / windows_in_a_column_ == kMostColumns) halve();
    if (windows_++ % windows_in_a_column_ == 0) columns_.emplace_back();
    Column& column = columns_.back();
    column.voices = std::max(column.voices, voices);
    const std::vector<float> powers = power_spectrum(window_, 2 * kWindow);
    for (std::size_t row = 0; row < kRows; ++row) {
      const float power =
          *std::max_element(powers.begin() + bin_of(row), powers.begin() + bin_of(row + 1) + 1);
      const double level = std::clamp(255 * (10 * std::log10(power + 1e-20) + 48) / 80, 0.0, 255.0);
      column.levels[row] = std::max(column.levels[row], static_cast<unsigned char>(level));
    }
    window_.clear();
  }

  std::string json() const {
    std::string levels;
    std::vector<std::uint32_t> voices;
    for (const Column& column : columns_) {
      levels.append(column.levels.begin(), column.levels.end());
      voices.push_back(column.voices);
    }
    return fmt::format(R"("rows":{},"column_seconds":{},"levels":"{}","voices":[{}])", kRows,
                       static_cast<double>(windows_in_a_column_ * kWindow) / rate_, base64_of(levels),
                       fmt::join(voices, ","));
  }

 private:
  struct Column {
    std::array<unsigned char, kRows> levels{};
    std::uint32_t voices = 0;
  };

  std::ptrdiff_t bin_of(std::size_t row) const {
    const double hz = 50 * std::pow(400.0, static_cast<double>(row) / kRows);
    return static_cast<std::ptrdiff_t>(std::min<double>(hz / rate_ * 2 * kWindow, kWindow));
  }

  void halve() {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const Column joined = i % 2 == 0 ? Column() : columns_[i / 2];
      const Column own = columns_[i];
      columns_[i / 2].voices = std::max(joined.voices, own.voices);
      std::ranges::transform(joined.levels, own.levels, columns_[i / 2].levels.begin(), std::ranges::max);
    }
    columns_.resize(columns_.size() / 2);
    windows_in_a_column_ *= 2;
  }

  std::uint32_t rate_;
  std::vector<float> window_;
  std::vector<Column> columns_;
  std::size_t windows_ = 0;
  std::size_t windows_in_a_column_ = 1;
};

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
      if (cue.op == THUD_CUE_SET || cue.op == THUD_CUE_MIX || cue.op == THUD_CUE_NOISE ||
          cue_count_++ >= kMostCues)
        continue;
      const std::string source = source_type_word(cue.source_type) +
                                 (cue.source != THUD_NO_KEY ? fmt::format(" {}", cue.source) : "");
      cues_ += fmt::format(
          R"({}{{"t":{:.3f},"op":{},"voice":{},"loop":{},"gain":{:.2f},"speed":{:.2f},"source":"{}","kind":{},"surface":{},)"
          R"("by":"{}","why":"{}","clip":{}}})",
          cues_.empty() ? "" : ",", cue.time, cue.op, cue.voice.value, cue.loop, cue.gain, cue.speed, source,
          page_string(cue.kind), page_string(cue.surface), thud_decider_string(cue.decided_by), cue.why,
          page_string(cue.clip));
      if (cue.op == THUD_CUE_DROP) advice_[cue.why] = page_string(advice_for(cue.why));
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
    std::vector<std::string> advice;
    advice.reserve(advice_.size());
    for (const auto& [why, text] : advice_) advice.push_back(fmt::format("\"{}\":{}", why, text));
    const std::string data = fmt::format(
        R"({{"title":{},"bank":{},"seconds":{},"audio_seconds":{},"cues_left_out":{},{},"advice":{{{}}},"cues":[{}],"audio":"{}"}})",
        page_string(info_.title), page_string(info_.bank), seconds(), std::min(seconds(), kMostAudioSeconds),
        cue_count_ - std::min(cue_count_, kMostCues), spectrogram_.json(), fmt::join(advice, ","), cues_,
        base64_of(ogg.str()));
    constexpr std::string_view kMark = "{\"run\": null}";
    std::string page(std::begin(kPage), std::end(kPage));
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
  std::string cues_;
  std::map<std::string, std::string> advice_;
  std::size_t cue_count_ = 0;
  std::uint64_t frames_ = 0;
  std::uint32_t voices_ = 0;
};

}  // namespace

std::unique_ptr<Sink> make_report(const Output& output, const RunInfo& info) {
  return std::make_unique<Report>(output, info);
}

}  // namespace thud::cli
