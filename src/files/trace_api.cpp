// The functions of thud/traces.h.
#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <memory>

#include "command/defaults.hpp"
#include "command/tables/engine.hpp"
#include "files/boundary.hpp"
#include "files/trace/player.hpp"
#include "thud/files.h"
#include "thud/traces.h"

namespace thud::files {
namespace {

// Loads the banks that a trace's `reload` records name. It looks beside the trace, and then where the game
// found them. A few are kept, since a game often goes back and forth between the same ones.
class NamedBanks {
 public:
  NamedBanks(std::filesystem::path folder, bool audio) : folder_(std::move(folder)), audio_(audio) {}

  const thud_bank* operator()(std::string name) {
    constexpr std::size_t kKept = 4;
    if (const auto found = loaded_.find(name); found != loaded_.end()) return found->second.get();
    if (loaded_.size() == kKept) loaded_.clear();
    std::shared_ptr<thud_bank>& bank = loaded_[name];
    std::replace(name.begin(), name.end(), '\\', '/');
    const std::filesystem::path path = native_path(name);
    for (const std::filesystem::path& place : {folder_ / path, path, folder_ / path.filename()}) {
      std::error_code ignored;
      if (!bank && std::filesystem::is_regular_file(place, ignored)) bank = load(place);
    }
    return bank.get();
  }

 private:
  Bank load(const std::filesystem::path& path) const {
    thud_file_options options;
    thud_file_options_init(&options, sizeof options);
    options.audio = audio_;
    thud_bank* bank = nullptr;
    thud_bank_load_file(reinterpret_cast<const char*>(path.u8string().c_str()), &options, &bank, nullptr);
    return Bank(bank);
  }

  std::filesystem::path folder_;
  bool audio_;
  std::map<std::string, std::shared_ptr<thud_bank>> loaded_;
};

}  // namespace
}  // namespace thud::files

struct thud_recording {
  static void write(void* self, const char* text, std::size_t size) {
    std::ofstream& file = static_cast<thud_recording*>(self)->file;
    file.write(text, static_cast<std::streamsize>(size));
    // Flushing once a frame means that a crash loses only its own frame.
    const std::string_view piece(text, size);
    if (piece.starts_with(R"({"op":"update")") || piece.starts_with(R"({"op":"start")")) file.flush();
  }

  std::string name;
  std::ofstream file;
};

struct thud_replay {
  thud_replay(const char* path, bool audio)
      : player(file, path, thud::files::NamedBanks(thud::files::native_path(path).parent_path(), audio)) {}

  std::ifstream file;
  std::uintmax_t size = 0;  // It is 0 for a pipe.
  thud::files::Player player;
  bool failed = false;
};

thud_result thud_recording_open(const char* path, thud_config* config, thud_recording** recording,
                                thud_error* error) {
  using namespace thud::files;
  if (recording != nullptr) *recording = nullptr;
  if (path == nullptr || recording == nullptr || config == nullptr ||
      config->struct_size < offsetof(thud_config, record_user) + sizeof config->record_user) {
    return refuse_arguments(error, "thud_recording_open");
  }
  const auto open = [&] {
    auto made = std::make_unique<thud_recording>();
    made->name = path;
    made->file.open(native_path(path), std::ios::binary);
    if (!made->file) {
      throw FileError("cannot be written (" + system_reason() + "); check its folder", THUD_ERROR_FILE);
    }
    config->record = thud_recording::write;
    config->record_user = *recording = made.release();
  };
  return at_boundary(error, path, open);
}

thud_result thud_recording_close(thud_recording* recording, thud_error* error) {
  const std::unique_ptr<thud_recording> owned(recording);
  if (!owned) return THUD_OK;
  owned->file.close();
  if (owned->file) return THUD_OK;
  return thud::files::refuse(error, THUD_ERROR_FILE, owned->name.c_str(), 0,
                             "could not be written whole; check that the disk has room");
}

thud_result thud_replay_open(const char* path, const thud_config* config, thud_replay** replay,
                             thud_error* error) {
  using namespace thud::files;
  if (replay != nullptr) *replay = nullptr;
  if (path == nullptr || replay == nullptr || (config != nullptr && config->struct_size == 0)) {
    return refuse_arguments(error, "thud_replay_open");
  }
  const thud_config whole = config != nullptr ? thud::command::completed(*config) : thud::Config();

  std::unique_ptr<thud_replay> made;
  const auto open = [&] {
    std::error_code unsized;
    if (std::filesystem::is_directory(native_path(path), unsized)) {
      throw FileError("is a folder; name a trace file", THUD_ERROR_FILE);
    }
    made = std::make_unique<thud_replay>(path, whole.mixer);
    made->file.open(native_path(path), std::ios::binary);
    if (!made->file)
      throw FileError("cannot be read (" + system_reason() + "); check the path", THUD_ERROR_FILE);
    const std::uintmax_t size = std::filesystem::file_size(native_path(path), unsized);
    made->size = unsized ? 0 : size;
    made->player.start(whole);
    *replay = made.release();
  };
  const auto line = [&] { return made && made->file.is_open() ? std::max(made->player.line(), 1U) : 0; };
  return at_boundary(error, path, line, open);
}

void thud_replay_close(thud_replay* replay) { delete replay; }

thud_engine* thud_replay_engine(const thud_replay* replay) {
  return replay != nullptr ? replay->player.engine() : nullptr;
}

thud_result thud_replay_next(thud_replay* replay, thud_replay_frame* frame, thud_error* error) {
  using namespace thud::files;
  if (replay == nullptr || frame == nullptr || frame->struct_size < sizeof frame->struct_size) {
    return refuse_arguments(error, "thud_replay_next");
  }
  Player& player = replay->player;
  if (replay->failed) {
    return refuse(error, THUD_ERROR_STATE, player.name().c_str(), player.line(),
                  "the replay failed; close it");
  }
  const auto advance = [&] {
    const std::optional<double> real_dt = player.next();
    const auto size = static_cast<double>(replay->size);
    const double progress = size > 0 ? std::min(static_cast<double>(player.bytes_passed()) / size, 1.0) : 0;
    const thud_replay_frame whole{frame->struct_size, !real_dt, real_dt.value_or(0), progress,
                                  player.rejected()};
    std::memcpy(frame, &whole, std::min<std::size_t>(frame->struct_size, sizeof whole));
  };
  const thud_result result = at_boundary(
      error, player.name().c_str(), [&] { return player.line(); }, advance);
  replay->failed = result != THUD_OK;
  return result;
}

thud_result thud_replay_set_bank(thud_replay* replay, const thud_bank* bank) {
  return replay != nullptr ? replay->player.set_bank(bank) : THUD_ERROR_ARGUMENT;
}
