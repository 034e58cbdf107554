// The handles of the C API, and the wrappers that keep exceptions behind it.
#pragma once

#include <mutex>
#include <new>

#include "bank/bank.hpp"
#include "command/checks.hpp"
#include "engine/engine.hpp"

struct thud_bank {
  // What thud_bank_surface and thud_bank_sound point into.
  struct Lists {
    std::vector<const char*> kinds;
    std::vector<std::uint32_t> indices;
  };

  thud::bank::BankRef bank;
  std::vector<Lists> surfaces;
  std::vector<Lists> sounds;
};

struct thud_engine {
  thud_engine(const thud_config& config, thud::bank::BankRef bank)
      : channels(config.channels),
        stems(config.stem_count + 1),
        memory(config.allocator),
        core(memory, config, std::move(bank)) {}

  const std::uint32_t channels;
  const std::uint32_t stems;
  thud::Memory memory;
  thud::engine::Engine core;

  mutable std::mutex error_mutex;
  thud_error last_error{};
  std::uint64_t rejected = 0;
};

namespace thud::api {

// Calls `failed` with the result and the message of whatever `work` throws.
template <typename Work, typename Failed>
thud_result caught(Work work, Failed failed) noexcept {
  try {
    work();
    return THUD_OK;
  } catch (const Failure& failure) {
    failed(failure.result(), failure.what());
    return failure.result();
  } catch (const std::bad_alloc&) {
    failed(THUD_ERROR_MEMORY, "out of memory; free some, or lower the capacities");
    return THUD_ERROR_MEMORY;
  } catch (...) {
    failed(THUD_ERROR_STATE, "one of the game's hooks threw an exception; catch it there");
    return THUD_ERROR_STATE;
  }
}

// For a call without an engine.
template <typename Work>
thud_result reported(thud_error* error, Work work) noexcept {
  return caught(work, [&](thud_result /*result*/, const char* text) {
    if (error != nullptr) std::snprintf(error->message, sizeof error->message, "%s", text);
  });
}

void note_failure(thud_engine& handle, thud_result result, const char* text, bool logged = true);

// The "any" and "update" contracts of types.h.
template <typename Work>
thud_result locked(const thud_engine* given, Work work) {
  if (given == nullptr) return THUD_ERROR_ARGUMENT;
  auto& handle = const_cast<thud_engine&>(*given);  // even a call that only reads takes the lock
  const auto guarded = [&] {
    const std::scoped_lock lock(handle.core.mutex);
    if (handle.core.world.providers.asking()) {
      throw Failure(THUD_ERROR_STATE, "a provider called the engine; do that after thud_update has returned");
    }
    work(handle.core);
  };
  return caught(guarded, [&](thud_result result, const char* text) { note_failure(handle, result, text); });
}

// The "report" contract. A trace must have the calls in the order that they took effect, so recording locks.
template <typename Work>
thud_result reporting(thud_engine* handle, Work work) {
  if (handle == nullptr || handle->core.recorder) return locked(handle, work);
  return caught([&] { work(handle->core); },
                [&](thud_result result, const char* text) { note_failure(*handle, result, text); });
}

// Full is common enough in a crash to do without an exception, and the update warns of it once.
inline thud_result unless_lost(thud_engine* handle, thud_result result, bool kept, const char* text) {
  if (result != THUD_OK || kept) return result;
  note_failure(*handle, THUD_ERROR_FULL, text, false);
  return THUD_ERROR_FULL;
}

}  // namespace thud::api
