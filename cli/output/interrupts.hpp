// Ctrl+C and its relatives. Whatever the tool is doing, even waiting on a pipe, they remove its temporary
// files and end it, and its outputs stay as they were.
#pragma once

#include <filesystem>
#include <mutex>

namespace thud::cli {

// Call it once, at the start of the program.
void handle_interrupts();

// From here on an interrupt is the normal way to stop, and gives exit status 0 and no message.
void end_normally_on_interrupt();

// While one of these exists an interrupt waits, so that a file and the note of it are made together, and a
// run's outputs take their names together. The constructor throws Interrupted if one has come already.
class InterruptsHeld {
 public:
  InterruptsHeld();
  InterruptsHeld(const InterruptsHeld&) = delete;
  InterruptsHeld& operator=(const InterruptsHeld&) = delete;
  ~InterruptsHeld();

  // A file, or a folder if it is empty by then. The last that was named is removed first.
  void remove_on_interrupt(const std::filesystem::path& path, bool is_folder) const;

  void note_outputs_replaced() const;

 private:
  std::lock_guard<std::mutex> one_thread_at_a_time_;
};

// Throws Interrupted if an interrupt could not end the tool by itself. That is so on Windows while a
// temporary file is open, since it cannot then be removed, so every loop that writes one calls this.
void check_interrupt();

// The same test, for a hook that must not throw.
bool was_interrupted();

// Removes the temporary files, says why the tool stops, and gives its exit status.
int finish_interrupt();

}  // namespace thud::cli
