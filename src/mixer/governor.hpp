// Keeps the mixer within the share of a core that the game allows it. When mixing costs too much it gives up
// detail, and then the quietest voices, and it takes them back as the cost falls.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace thud::mixer {

class Governor {
 public:
  static constexpr std::uint32_t kNoLimit = UINT32_MAX;

  // `load` is the time that a quantum took to mix, over the time that it lasts. `budget` is the most that it
  // should be, and `voices` is how many wanted to be heard.
  void note(float load, float budget, std::uint32_t voices) {
    loads_[count_++] = load;
    if (count_ < loads_.size()) return;
    count_ = 0;
    // The median passes over a quantum in which the system gave the core to something else.
    const auto middle = loads_.begin() + loads_.size() / 2;
    std::ranges::nth_element(loads_, middle);
    load_ = *middle;
    if (load_ > budget) return shed(budget / load_, voices);
    if (voice_limit_ == kNoLimit) {
      has_detail_ = has_detail_ || load_ < kDetailReturnsUnder * budget;
    } else if (load_ < kVoicesReturnUnder * budget) {
      voice_limit_ += 1 + voice_limit_ / 8;
      if (voice_limit_ > voices) voice_limit_ = kNoLimit;
    }
  }

  bool has_detail() const { return has_detail_; }
  std::uint32_t voice_limit() const { return voice_limit_; }
  float load() const { return load_; }

 private:
  // However small the budget, this many of the loudest voices are heard.
  static constexpr std::uint32_t kFewestVoices = 4;

  // Shares of the budget. They leave room for the cost of what returns, so that it does not go again at once.
  static constexpr float kVoicesReturnUnder = 0.8F;
  static constexpr float kDetailReturnsUnder = 0.35F;

  void shed(float affordable_share, std::uint32_t voices) {
    if (has_detail_) {
      has_detail_ = false;
      return;
    }
    const auto heard = static_cast<float>(std::min(voices, voice_limit_));
    voice_limit_ =
        std::max(static_cast<std::uint32_t>(heard * std::max(affordable_share, 0.5F)), kFewestVoices);
  }

  // A decision is made for each of these batches, which outlasts the fade of the voices that the last one
  // shed.
  std::array<float, 16> loads_{};
  std::uint32_t count_ = 0;
  std::uint32_t voice_limit_ = kNoLimit;
  float load_ = 0;
  bool has_detail_ = true;
};

}  // namespace thud::mixer
