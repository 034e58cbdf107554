#include "banks.hpp"

#include "messages.hpp"

namespace thud::cli {
namespace {

thud_file_options logged_options(bool audio) { return {sizeof(thud_file_options), audio, log_to_stderr}; }

void require_loaded(thud_result result, const thud_error& error) {
  if (result == THUD_ERROR_DATA || result == THUD_ERROR_FILE) throw BadInput("");  // the log has said why
  require_ok(result, error);
}

}  // namespace

Bank load_bank(const std::string& path, bool audio) {
  const thud_file_options options = logged_options(audio);
  thud_bank* bank = nullptr;
  thud_error error{};
  require_loaded(path.empty() ? thud_bank_load_built_in(&bank, &error) : thud_bank_load_file(path.c_str(), &options, &bank, &error),
                 error);
  return Bank(bank);
}

WatchedBank::WatchedBank(const std::string& path, bool watch) : path_(path) {
  if (!watch) {
    if (!path.empty()) bank_ = load_bank(path);
    return;
  }
  const thud_file_options options = logged_options(true);
  thud_watcher* watcher = nullptr;
  thud_error error{};
  require_loaded(thud_watcher_create(path.c_str(), &options, &watcher, &error), error);
  watcher_.reset(watcher);
}

bool WatchedBank::changed() {
  if (!thud_watcher_poll(watcher_.get())) return false;
  say(path_ + ": reloaded");
  return true;
}

}  // namespace thud::cli
