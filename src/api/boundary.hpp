// The handles of the C API, and the wrappers that every C function uses to take the right lock and to turn
// exceptions into results. A function checks its arguments against their table, acts, and records the call.
#pragma once

#include <mutex>
#include <new>

#include "bank/bank.hpp"
#include "command/checks.hpp"
#include "engine/engine.hpp"

struct thud_bank {
  // The arrays that the results of thud_bank_surface and thud_bank_sound point to.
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

  // Reports fail on any thread, without the engine's lock, so the last two members have a lock of their own.
  mutable std::mutex error_mutex;
  thud_error last_error{};
  std::uint64_t rejected = 0;
};

namespace thud::api {

using namespace command;

// Runs `work`. If it throws, `failed` is called with the result and the message.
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

// For a function that has no engine, and so gives its message through a thud_error.
template <typename Work>
thud_result reported(thud_error* error, Work work) noexcept {
  return caught(work, [&](thud_result /*result*/, const char* text) {
    if (error != nullptr) std::snprintf(error->message, sizeof error->message, "%s", text);
  });
}

// Keeps the message for thud_engine_last_error, counts a refused argument, and tells the log.
void note_failure(thud_engine& handle, thud_result result, const char* text, bool logged = true);

// For a function whose thread contract in types.h is "any" or "update". `work` runs under the engine's lock.
template <typename Work>
thud_result locked(const thud_engine* given, Work work) {
  if (given == nullptr) return THUD_ERROR_ARGUMENT;
  auto& handle = const_cast<thud_engine&>(*given);  // Even a call that only reads takes the lock.
  const auto guarded = [&] {
    const std::scoped_lock lock(handle.core.mutex);
    if (handle.core.world.providers.asking()) {
      throw Failure(THUD_ERROR_STATE, "a provider called the engine; do that after thud_update has returned");
    }
    work(handle.core);
  };
  return caught(guarded, [&](thud_result result, const char* text) { note_failure(handle, result, text); });
}

// For a function whose thread contract is "report". It takes the engine's lock only while a trace is being
// recorded, because a trace must have the calls in the order in which they took effect.
template <typename Work>
thud_result reporting(thud_engine* handle, Work work) {
  if (handle == nullptr || handle->core.recorder) return locked(handle, work);
  return caught([&] { work(handle->core); },
                [&](thud_result result, const char* text) { note_failure(*handle, result, text); });
}

// Adds a call to the trace, if one is being recorded. `command` comes from a table in command/tables/.
template <typename Arguments, auto Function>
void record(engine::Engine& core, const Command<Arguments, Function>& command,
            const std::type_identity_t<Arguments>& arguments) {
  if (core.recorder) core.recorder->write(command, arguments);
}

// Turns a report that was not `kept` into THUD_ERROR_FULL. That can happen thousands of times in one frame
// of a big collapse, so it neither throws nor logs. The next update warns of it, once.
inline thud_result unless_lost(thud_engine* handle, thud_result result, bool kept, const char* text) {
  if (result != THUD_OK || kept) return result;
  note_failure(*handle, THUD_ERROR_FULL, text, false);
  return THUD_ERROR_FULL;
}

}  // namespace thud::api
