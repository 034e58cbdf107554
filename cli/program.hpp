// How a command declares itself. CLI11 stays behind this header, since it is slow to compile.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace thud::cli {

// Narrows one argument. Breaking any of these is bad usage.
class Argument {
 public:
  explicit Argument(CLI::Option* option) : option_(option) {}

  Argument required() const;
  Argument range(double lowest, double highest) const;
  Argument one_of(const std::vector<std::string>& choices) const;
  Argument excludes(Argument other) const;
  Argument shown_as(const char* placeholder) const;  // such as "OUT.wav"

 private:
  CLI::Option* option_;
};

// Binds arguments to the fields of a command's options, whose present values are the defaults.
// `names` is "BANK" for a positional argument, or "-o,--output".
class Arguments {
 public:
  explicit Arguments(CLI::App* command) : command_(command) {}

  Argument add(const char* names, bool& flag, const char* help) const;
  Argument add(const char* names, std::string& value, const char* help) const;
  Argument add(const char* names, std::vector<std::string>& values, const char* help) const;
  Argument add(const char* names, std::uint32_t& value, const char* help) const;
  Argument add(const char* names, std::uint64_t& value, const char* help) const;
  Argument add(const char* names, double& value, const char* help) const;

 private:
  CLI::App* command_;
};

struct Help {
  const char* name;
  const char* summary;
  std::vector<const char*> examples;
};

class Program {
 public:
  Program();
  ~Program();

  // `run` returns the exit status, or throws one of messages.hpp's errors.
  template <typename Options>
  std::pair<Arguments, Options&> add(const Help& help, int (*run)(const Options&)) {
    auto options = std::make_shared<Options>();
    return {add_command(help, [options, run] { return run(*options); }), *options};
  }

  // `words` are UTF-8, without the program's name.
  int execute(std::vector<std::string> words);

 private:
  Arguments add_command(const Help& help, std::function<int()> run);

  std::unique_ptr<CLI::App> app_;
  std::vector<std::pair<CLI::App*, std::function<int()>>> commands_;
};

}  // namespace thud::cli
