#include "voice/clip_chooser.hpp"

#include <algorithm>
#include <bit>
#include <span>

namespace thud::voice {
namespace {

// The histories are a set-associative cache, in which a source and sound may use any of this many places.
constexpr std::size_t kWays = 8;

}  // namespace

ClipChooser::ClipChooser(Memory& memory, std::uint32_t histories)
    : histories_(std::bit_ceil(std::max<std::size_t>(histories, kWays)), memory) {}

const bank::Clip* ClipChooser::choose(const bank::Sound& sound, std::uint64_t source, Random& random) {
  const std::size_t count = sound.clips.size();
  if (count <= 1) return count == 1 ? sound.clips.front() : nullptr;
  // With the count in the key, a reload that adds or removes clips starts afresh.
  History& history = history_of(hash_of(source, sound.clips_id, count));
  const bool in_order = sound.order == bank::Order::kSequential;
  const std::size_t next = history.count > 0 ? (history.latest.front() + 1U) % count : 0;
  const std::size_t index = in_order ? next : draw(sound, history, random);
  std::shift_right(history.latest.begin(), history.latest.end(), 1);
  history.latest.front() = static_cast<std::uint8_t>(index);
  history.count = std::min(history.count + 1, bank::kMaxAvoidLast);
  return sound.clips[index];
}

// This makes one draw among the clips that are allowed. Drawing among all and then moving on from a repeat
// would favour its neighbour.
std::size_t ClipChooser::draw(const bank::Sound& sound, History& history, Random& random) {
  const std::size_t count = sound.clips.size();
  const bool shuffled = sound.order == bank::Order::kShuffle;
  const bool weighted = !shuffled && !sound.weights.empty();
  if (!shuffled || history.dealt.count() == count) history.dealt.reset();

  const std::size_t playable = count - (weighted ? std::ranges::count(sound.weights, 0.0F) : 0);
  const std::size_t avoided = std::min<std::size_t>({sound.avoid_last, history.count, playable - 1});
  auto barred = history.dealt;
  for (const std::uint8_t recent : std::span(history.latest).first(avoided)) barred.set(recent);

  const auto weight_of = [&](std::size_t index) {
    return barred[index] ? 0 : weighted ? sound.weights[index] : 1.0;
  };
  double total = 0;
  for (std::size_t index = 0; index < count; ++index) total += weight_of(index);
  double left = total * random.unit();
  std::size_t chosen = 0;
  for (std::size_t index = 0; index < count && left >= 0; ++index) {
    if (weight_of(index) > 0) chosen = index;
    left -= weight_of(index);
  }
  history.dealt.set(chosen);
  return chosen;
}

ClipChooser::History& ClipChooser::history_of(std::uint64_t key) {
  const std::span ways = std::span(histories_).subspan(key & (histories_.size() - kWays), kWays);
  auto found = std::ranges::find(ways, key, &History::key);
  if (found == ways.end()) {
    found = std::ranges::min_element(ways, {}, &History::used);
    *found = {key};
  }
  found->used = ++uses_;
  return *found;
}

}  // namespace thud::voice
