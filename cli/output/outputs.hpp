// A run's output files. Each is written to a temporary file, and all take their names only in commit(),
// so a failed or interrupted run leaves what was there.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace thud::cli {

struct Output {
  std::string name;                 // as the user gave it, for messages
  std::filesystem::path temporary;  // an empty regular file: write here, and close it before commit()
};

class Outputs {
 public:
  // No output may be one of the `inputs`. Empty names are skipped.
  explicit Outputs(std::vector<std::string> inputs = {}) : inputs_(std::move(inputs)) {}
  Outputs(const Outputs&) = delete;
  Outputs& operator=(const Outputs&) = delete;
  ~Outputs();

  // `name` may also be a device, a pipe, or "-" for standard output. Throws if it cannot be written.
  Output add(const std::string& name);

  // Makes a folder for outputs, with its parents. Those that are new go again unless commit() is reached.
  void add_folder(const std::string& name);

  // As add, for content that is ready.
  void write(const std::string& name, std::string_view content);

  void commit();

  // Whether an output goes to standard output. If so, anything else that the command prints belongs on
  // standard error.
  bool uses_stdout() const;

 private:
  enum class Route { kRename, kCopy, kStdout };

  struct Pending {
    Output output;
    std::filesystem::path target;
    Route route;
  };

  void refuse_clashes(const std::string& name, const std::filesystem::path& target) const;

  std::vector<std::string> inputs_;
  std::vector<Pending> pending_;
  std::vector<std::filesystem::path> new_folders_;  // the deepest first
};

// Throws BadInput with errno's reason.
[[noreturn]] void fail_to_write(const std::string& name);

}  // namespace thud::cli
