#include "mixer/dry_reader.hpp"

#include <algorithm>

#include "dsp/flush_denormals.hpp"

namespace thud::mixer {
namespace {

// Seconds for which a voice waits for a host that has not read it, or has left off reading it after its stop.
constexpr double kLongestWaitForARead = 2;

}  // namespace

DryReader::DryReader(Memory& memory, const Settings& settings, Link& link)
    : link_(link),
      players_(memory, settings, link),
      streams_(memory, players_.count()),
      buffers_(players_.count(), memory) {
  link_.patience.store(kLongestWaitForARead, std::memory_order_relaxed);
}

bool DryReader::read(std::uint64_t voice, float* samples, std::uint32_t frames) {
  const dsp::FlushDenormals flush;
  take_update();
  Stream* stream = streams_.find(voice);
  if (stream == nullptr) stream = open(voice);
  std::uint32_t done = 0;
  while (stream != nullptr && done < frames) {
    if (stream->sent == stream->made) make_quantum(*stream);
    const std::uint32_t count = std::min(frames - done, stream->made - stream->sent);
    std::copy_n(buffers_[stream->voice.player].frames.data() + stream->sent, count, samples + done);
    stream->sent += count;
    done += count;
    if (stream->has_ended && stream->sent == stream->made) close(*std::exchange(stream, nullptr));
  }
  std::fill(samples + done, samples + frames, 0.0F);
  players_.publish(static_cast<std::uint32_t>(players_.waiting.size() + players_.active.size()));
  // The host may hear of a voice just before its cues reach this thread.
  return stream != nullptr || voice > players_.update().last_voice;
}

// Voices that the host has given up on are let go, so that they do not keep an old bank alive.
void DryReader::take_update() {
  if (!players_.take_update()) return;
  ++updates_;
  const double too_old = players_.update().end_time - kLongestWaitForARead;
  for (std::size_t index = players_.active.size(); index-- > 0;) {
    const Order& order = players_.order(players_.active[index].slot);
    if (order.stop_time < too_old) close(*streams_.find(order.voice));
  }
  std::erase_if(players_.waiting, [&](std::uint32_t slot) {
    if (players_.order(slot).stop_time >= too_old || !players_.claim(slot)) return false;
    players_.skip(slot);
    return true;
  });
}

DryReader::Stream* DryReader::open(std::uint64_t voice) {
  const auto waiting = std::ranges::find(players_.waiting, voice,
                                         [&](std::uint32_t slot) { return players_.order(slot).voice; });
  if (waiting == players_.waiting.end() || !players_.claim(*waiting)) return nullptr;
  const std::uint32_t slot = *waiting;
  players_.waiting.erase(waiting);
  if (players_.is_full()) {
    // A one-shot that the host left off reading has no stop cue, so the longest unread goes first.
    const auto worth = [&](const Stream& stream) {
      return std::pair(stream.updates_seen, players_.order(stream.voice.slot).stop_time);
    };
    close(*std::ranges::min_element(streams_, {}, worth));
  }
  return &streams_.add({voice, players_.begin(slot), players_.order(slot).start_time, updates_});
}

void DryReader::make_quantum(Stream& stream) {
  Quantum quantum = players_.next_quantum();
  quantum.time = stream.time;
  quantum.new_orders = std::exchange(stream.updates_seen, updates_) != updates_;
  quantum.mix = &(buffers_[stream.voice.player] = {});
  const Order& order = players_.order(stream.voice.slot);
  stream.has_ended = players_.playing(stream.voice).mix(order, quantum) == Playing::State::kEnded;
  stream.time += quantum.seconds();
  stream.made = quantum.frames;
  stream.sent = 0;
}

void DryReader::close(Stream& stream) {
  players_.end(stream.voice);
  std::erase_if(players_.active, [&](Players::Active voice) { return voice.slot == stream.voice.slot; });
  streams_.remove(stream);
}

}  // namespace thud::mixer
