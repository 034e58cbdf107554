#include "output/interrupts.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <forward_list>
#include <string_view>

#ifdef _WIN32
#include <direct.h>
#include <io.h>
#else
#include <unistd.h>
#endif

#include "messages.hpp"

namespace thud::cli {
namespace {

struct Leftover {
  std::filesystem::path path;
  bool is_folder;
};

// The handler may run on any thread. It sets `received` and then reads `is_held`, while InterruptsHeld sets
// `is_held` and then reads `received`. At least one of them therefore sees the other, and the list is never
// read while it changes.
struct InterruptState {
  std::atomic<int> received = 0;  // the signal's number
  std::mutex holding;             // among threads that write files; the handler never takes it
  std::atomic<bool> is_held = false;
  std::atomic<bool> ends_normally = false;
  std::atomic<bool> outputs_replaced = false;
  // It is never freed, because a signal may still come while the program ends.
  std::forward_list<Leftover>* leftovers = new std::forward_list<Leftover>;
} interrupts;

// A signal handler may call these, which it may not do with std::filesystem or stdio.
#ifdef _WIN32
int remove_leftover(const Leftover& entry) {
  return entry.is_folder ? _wrmdir(entry.path.c_str()) : _wunlink(entry.path.c_str());
}
void say_from_handler(std::string_view text) { _write(2, text.data(), static_cast<unsigned>(text.size())); }
bool reader_has_left() { return false; }
#else
int remove_leftover(const Leftover& entry) {
  return entry.is_folder ? rmdir(entry.path.c_str()) : unlink(entry.path.c_str());
}
void say_from_handler(std::string_view text) {
  [[maybe_unused]] const auto written = write(2, text.data(), text.size());
}
bool reader_has_left() { return interrupts.received == SIGPIPE; }
#endif

// False if a file is still open, on a system where that prevents its removal.
bool remove_leftovers() {
  bool all_gone = true;
  for (const Leftover& entry : *interrupts.leftovers) {
    if (remove_leftover(entry) != 0 && errno == EACCES && !entry.is_folder) all_gone = false;
  }
  return all_gone;
}

void on_interrupt(int signal) {
  std::signal(signal, on_interrupt);  // Windows forgets a handler each time it calls it
  interrupts.received = signal;
  const int earlier_error = errno;
  if (!interrupts.is_held && remove_leftovers()) std::_Exit(finish_interrupt());
  errno = earlier_error;
}

}  // namespace

void handle_interrupts() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, on_interrupt);
#ifndef _WIN32
  // A closed terminal, and a reader such as `head` that has had enough. Under nohup the first stays ignored.
  for (const int signal : {SIGHUP, SIGPIPE}) {
    if (std::signal(signal, on_interrupt) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
#endif
}

void end_normally_on_interrupt() { interrupts.ends_normally = true; }

InterruptsHeld::InterruptsHeld() : one_thread_at_a_time_(interrupts.holding) {
  interrupts.is_held = true;
  if (interrupts.received == 0) return;
  interrupts.is_held = false;
  throw Interrupted();
}

InterruptsHeld::~InterruptsHeld() {
  interrupts.is_held = false;
  if (interrupts.received != 0) on_interrupt(interrupts.received);
}

void InterruptsHeld::remove_on_interrupt(const std::filesystem::path& path, bool is_folder) const {
  interrupts.leftovers->push_front({path, is_folder});
}

void InterruptsHeld::note_outputs_replaced() const { interrupts.outputs_replaced = true; }

bool was_interrupted() { return interrupts.received != 0; }

void check_interrupt() {
  if (was_interrupted()) throw Interrupted();
}

int finish_interrupt() {
  remove_leftovers();
  if (interrupts.ends_normally) return kDone;
  if (reader_has_left()) return kInterrupted;
  say_from_handler(interrupts.outputs_replaced ? "thud: interrupted after its files were written\n"
                                               : "thud: interrupted; no file was changed\n");
  return kInterrupted;
}

}  // namespace thud::cli
