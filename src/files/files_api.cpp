// The functions of thud/files.h.
#include <algorithm>
#include <chrono>
#include <cstring>

#include "command/defaults.hpp"
#include "command/tables/bank.hpp"
#include "files/bank/bank_file.hpp"
#include "files/boundary.hpp"
#include "thud/thud.hpp"

using namespace thud::files;

struct thud_watcher {
  BankFile file;
  thud::Bank bank;
  BankFile::Stamps last_seen;
  std::chrono::steady_clock::time_point next_look;
};

namespace {

constexpr std::chrono::milliseconds kBetweenLooks{250};

thud_file_options whole_options(const thud_file_options* given) {
  return given != nullptr ? thud::command::completed(*given) : thud::command::defaults<thud_file_options>();
}

thud_result load_into(BankFile& file, thud::Bank& bank, thud_error* error) {
  thud_bank* loaded = nullptr;
  const thud_result result = file.load(&loaded, error);
  if (result == THUD_OK) bank.reset(loaded);
  return result;
}

}  // namespace

void thud_file_options_init(thud_file_options* options, size_t size) {
  thud::command::initialise(options, size);
}

thud_result thud_bank_load_file(const char* path, const thud_file_options* options, thud_bank** bank,
                                thud_error* error) {
  if (bank != nullptr) *bank = nullptr;
  if (path == nullptr || bank == nullptr) return refuse_arguments(error, "thud_bank_load_file");
  thud_result loaded = THUD_OK;
  const thud_result result = at_boundary(
      error, path, [&] { loaded = BankFile(path, whole_options(options), false).load(bank, error); });
  return result != THUD_OK ? result : loaded;
}

thud_result thud_audio_load_file(const char* path, thud_audio* audio, thud_error* error) {
  if (path == nullptr || audio == nullptr || audio->struct_size < offsetof(thud_audio, frames)) {
    return refuse_arguments(error, "thud_audio_load_file");
  }
  audio->samples = nullptr;
  return at_boundary(error, path, [&] {
    Decoded decoded = decode(native_path(path));
    auto* const samples = new float[decoded.samples.size()];
    std::ranges::copy(decoded.samples, samples);
    decoded.audio.samples = samples;
    decoded.audio.struct_size = audio->struct_size;
    std::memcpy(audio, &decoded.audio, std::min<std::size_t>(audio->struct_size, sizeof decoded.audio));
  });
}

void thud_audio_release(thud_audio* audio) {
  if (audio == nullptr) return;
  delete[] audio->samples;
  audio->samples = nullptr;
}

thud_result thud_watcher_create(const char* path, const thud_file_options* options, thud_watcher** watcher,
                                thud_error* error) {
  if (watcher != nullptr) *watcher = nullptr;
  if (path == nullptr || watcher == nullptr) return refuse_arguments(error, "thud_watcher_create");
  thud_result loaded = THUD_OK;
  const thud_result result = at_boundary(error, path, [&] {
    auto made = std::make_unique<thud_watcher>(thud_watcher{BankFile(path, whole_options(options), true)});
    loaded = load_into(made->file, made->bank, error);
    if (loaded == THUD_OK) *watcher = made.release();
  });
  return result != THUD_OK ? result : loaded;
}

const thud_bank* thud_watcher_bank(const thud_watcher* watcher) {
  return watcher != nullptr ? watcher->bank.get() : nullptr;
}

bool thud_watcher_poll(thud_watcher* watcher) {
  const auto now = std::chrono::steady_clock::now();
  if (watcher == nullptr || now < watcher->next_look) return false;
  watcher->next_look = now + kBetweenLooks;
  bool is_new = false;
  at_boundary(nullptr, "", [&] {
    // An editor may still be writing, so a change must stand for one look.
    BankFile::Stamps stamps = watcher->file.stamps_now();
    const bool settled = stamps == watcher->last_seen && stamps != watcher->file.stamps_at_load();
    watcher->last_seen = std::move(stamps);
    is_new = settled && load_into(watcher->file, watcher->bank, nullptr) == THUD_OK;
  });
  return is_new;
}

void thud_watcher_destroy(thud_watcher* watcher) { delete watcher; }
