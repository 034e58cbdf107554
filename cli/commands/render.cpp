#include "commands/commands.hpp"
#include "commands/run.hpp"
#include "messages.hpp"
#include "thud/traces.h"

namespace thud::cli {
namespace {

struct RenderOptions {
  std::string trace;
  RunOptions run;
};

class TraceSource : public Source {
 public:
  TraceSource(const std::string& path, const thud_config& config) {
    thud_replay* replay = nullptr;
    thud_error error{};
    require_ok(thud_replay_open(path.c_str(), &config, &replay, &error), error);
    replay_.reset(replay);
  }

  thud_engine* engine() override { return thud_replay_engine(replay_.get()); }
  void set_bank(const thud_bank* bank) override { thud_replay_set_bank(replay_.get(), bank); }
  double progress() const override { return frame_.progress; }
  std::uint64_t rejected() const override { return frame_.rejected; }

  std::optional<double> update() override {
    thud_error error;
    require_ok(thud_replay_next(replay_.get(), &frame_, &error), error);
    return frame_.ended ? std::nullopt : std::optional(frame_.real_dt);
  }

 private:
  std::unique_ptr<thud_replay, decltype(&thud_replay_close)> replay_{nullptr, thud_replay_close};
  thud_replay_frame frame_{.struct_size = sizeof frame_};
};

int render(const RenderOptions& options) {
  const auto open = [&](thud_config config, Outputs& /*outputs*/) {
    return std::make_unique<TraceSource>(options.trace, config);
  };
  return execute({.title = options.trace, .input = options.trace, .open = open}, options.run);
}

}  // namespace

void add_render(Program& program) {
  auto [arguments, options] =
      program.add<RenderOptions>({"render",
                                  "Play a trace, or write its audio and cues",
                                  {"thud render game.jsonl --bank bank.toml -o game.wav",
                                   "thud render game.jsonl --explain --report game.html"}},
                                 render);
  arguments.add("TRACE", options.trace, "From a game's recording, or from demo --record").required();
  add_run_flags(arguments, options.run);
}

}  // namespace thud::cli
