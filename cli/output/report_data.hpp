// What a page needs to draw a run, as JSON. The report and the studio both send it to report/timeline.js.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "thud/thud.hpp"

namespace thud::cli {

// A page has to open, however long the run, so it is given no more cues than this.
constexpr std::size_t kMostPageCues = 50000;

std::string base64_of(std::string_view bytes);

// A JSON string without "<", so that no name can end the script element that holds it.
std::string page_string(std::string_view text);

// The plays, stops and drops of a run. It keeps the latest kMostPageCues of them.
class PageCues {
 public:
  static bool is_shown(const thud_cue& cue);

  // `time` is the cue's place on the page's timeline.
  void add(const thud_cue& cue, double time);

  // The number that were ever added.
  std::size_t count() const { return count_; }

  // The members "cues" and "advice", without the first `skipped` cues that were added.
  std::string json(std::size_t skipped = 0) const;

 private:
  std::deque<std::string> cues_;
  std::map<std::string, std::string> advice_;  // for each reason of a drop
  std::size_t count_ = 0;
};

// Columns of levels from 50 Hz to 20 kHz, each with the voices in use. When there are too many columns, pairs
// are joined.
class Spectrogram {
 public:
  static constexpr std::size_t kWindow = 1024;

  // A window is analysed every `hop` frames, which is at most kWindow.
  explicit Spectrogram(std::uint32_t rate, std::size_t hop = kWindow);

  void add(float sample, std::uint32_t voices);

  // The members "rows", "column_seconds", "levels" and "voices".
  std::string json() const;

 private:
  static constexpr std::size_t kRows = 128;

  struct Column {
    std::array<unsigned char, kRows> levels{};
    std::uint32_t voices = 0;
  };

  void analyse_window(std::uint32_t voices);
  void join_pairs();

  std::uint32_t rate_;
  std::size_t hop_;
  std::array<float, kWindow> hann_{};
  std::array<std::ptrdiff_t, kRows + 1> first_bins_{};  // of each row
  std::vector<float> window_;
  std::vector<Column> columns_;
  std::size_t windows_ = 0;
  std::size_t windows_in_a_column_ = 1;
};

}  // namespace thud::cli
