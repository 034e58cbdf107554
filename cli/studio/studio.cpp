#include "studio/studio.hpp"

#include <array>
#include <nlohmann/json.hpp>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "analysis/coverage.hpp"
#include "analysis/takes.hpp"
#include "commands/banks.hpp"
#include "import/folder.hpp"
#include "import/naming.hpp"
#include "paths.hpp"
#include "studio/page_files.hpp"

namespace thud::cli {

namespace fs = std::filesystem;

namespace {

using Json = nlohmann::json;
using Names = std::vector<std::string>;

// In the order of Origin.
constexpr std::array kOriginNames{"own", "stand-in", "base", "default", "none"};

// A file's name need not be valid UTF-8.
std::string line_of(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

// glibc keeps freed memory for the thread that used it, so without this each of the server's threads would
// come to hold a whole bank's worth.
std::string after_trimming_memory(std::string reply) {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
  return reply;
}

Names names_in(const thud_bank* bank, thud_bank_list list) {
  Names names;
  for (std::uint32_t i = 0; const char* name = thud_bank_name(bank, list, i); ++i) names.emplace_back(name);
  return names;
}

// Each cell is a list, since 200 surfaces have 3,000 of them.
Json cells_of(const thud_bank* bank) {
  Json cells = Json::array();
  for (const Covered& cell : coverage_of(bank)) {
    cells.push_back(
        Json::array({cell.surface, cell.kind, kOriginNames.at(static_cast<std::size_t>(cell.origin)),
                     cell.sound, cell.clips, cell.synthesised, cell.event, cell.variants}));
  }
  return cells;
}

Json surfaces_matching(const thud_bank* bank, const Json& names) {
  Json surfaces = Json::array();
  for (const Json& entry : names) {
    thud_match match{.struct_size = sizeof match, .surface = ""};
    thud_bank_match(bank, entry.at("name").get<std::string>().c_str(), entry.at("use"), &match);
    surfaces.push_back(match.surface);
  }
  return surfaces;
}

Json json_of(const Cut& cut) { return {{"start", cut.start}, {"end", cut.end}}; }

Json json_of(const DraftTable& table, const fs::path& folder) {
  Json clips = Json::array();
  for (const DraftClip& clip : table.clips)
    clips.push_back(
        {{"file", as_seen_from(folder, clip.file)}, {"cut", clip.cut ? json_of(*clip.cut) : Json()}});
  return {{"path", table.path}, {"keys", table.keys}, {"clips", clips}};
}

Act act_from(const Json& given) {
  Act act{.type = given.at("type")};
  act.id = given.value("id", act.id);
  act.start = given.value("start", act.start);
  act.end = given.value("end", act.start);
  act.surface = given.value("surface", "");
  act.other = given.value("other", "");
  act.kind = given.value("kind", "");
  act.name = given.value("name", "");
  act.stance = given.value("stance", act.stance);
  act.speed = given.value("speed", act.speed);
  act.end_speed = given.value("end_speed", act.speed);
  act.mass = given.value("mass", act.mass);
  return act;
}

}  // namespace

Studio::Studio(const fs::path& bank, std::string trace)
    : trace_(std::move(trace)), clips_(bank), folder_(bank), follower_(trace_) {
  look_at_disk();
}

Answer Studio::answer(const std::string& operation, const std::string& body) {
  const std::size_t line_end = std::min(body.find('\n'), body.size());
  const Json request = Json::parse(body.data(), body.data() + line_end);
  if (operation == "hello") return {line_of(hello())};
  if (operation == "check") return {after_trimming_memory(line_of(check(request)))};
  if (operation == "recordings") return {line_of(list_recordings())};
  if (operation == "propose") return {line_of(propose(request))};
  if (operation == "clip") return {clip(request)};
  if (operation == "play") return {play(request)};
  if (operation == "follow") return {follow(request)};
  if (operation == "replay") return {after_trimming_memory(replay(request))};

  const std::lock_guard lock(folder_mutex_);
  if (operation == "poll") return {line_of(poll(request))};
  if (operation == "save") return {line_of(save(request))};
  if (operation == "discard") return {line_of(discard(request))};
  if (operation == "pack") return {after_trimming_memory(line_of(pack(request)))};
  if (operation == "quit") return {"{}\n", true};
  if (operation != "upload") throw BadInput("The studio has no such operation.");
  const std::string_view bytes = std::string_view(body).substr(std::min(line_end + 1, body.size()));
  return {line_of({{"file", folder_.add_recording(request.at("file"), bytes)}})};
}

void Studio::look_at_disk() {
  std::optional<std::string> text = folder_.read_bank();
  if (text == saved_) return;
  try {
    static_cast<void>(Json(text.value_or("")).dump());
  } catch (const Json::type_error&) {
    throw BadInput(to_utf8(folder_.bank()) + ": is not text in UTF-8; save it as UTF-8");
  }
  clips_.allow_files_of(text.value_or(""));
  saved_ = std::move(text);
  ++saved_version_;
}

Json Studio::hello() const {
  return {{"bank", to_utf8(folder_.bank())},
          {"trace", trace_},
          {"starter", text_of(Draft(), {})},
          {"built_in_files", built_in_bank_files()},
          {"most_upload_bytes", kMostRequestBytes}};
}

Json Studio::poll(const Json& request) {
  look_at_disk();
  Json reply{{"version", saved_version_}};
  if (request.at("version") != saved_version_) reply["text"] = saved_ ? Json(*saved_) : Json();
  return reply;
}

// Advice needs every clip's samples, so the page asks for it only once the designer pauses.
Json Studio::check(const Json& request) {
  const bool with_advice = request.at("with_advice");
  auto [loaded, findings] = clips_.load(request.at("text"), with_advice);
  const thud_bank* bank = loaded.get();
  if (bank != nullptr && with_advice)
    std::ranges::move(advice_on(bank, to_utf8(folder_.bank())), std::back_inserter(findings));
  Json reply{{"findings", Json::array()}, {"contents", nullptr}};
  for (const Finding& finding : findings) {
    reply["findings"].push_back({{"line", finding.line},
                                 {"is_error", finding.severity == THUD_SEVERITY_ERROR},
                                 {"text", finding.text}});
  }
  if (bank == nullptr) return reply;
  reply["contents"] = {{"cells", cells_of(bank)},
                       {"files", names_in(bank, THUD_BANK_CLIPS)},
                       {"buses", names_in(bank, THUD_BANK_BUSES)},
                       {"snapshots", names_in(bank, THUD_BANK_SNAPSHOTS)},
                       {"walkers", names_in(bank, THUD_BANK_WALKER_TYPES)},
                       {"matches", surfaces_matching(bank, request.at("names"))}};
  return reply;
}

Json Studio::save(const Json& request) {
  const std::string text = request.at("text");
  const Json& base = request.at("base");
  clips_.require(text, false);
  const bool is_saved =
      folder_.replace_bank(base.is_null() ? std::nullopt : std::optional(base.get<std::string>()), text);
  return {{"is_saved", is_saved}};
}

Json Studio::discard(const Json& request) {
  for (const Json& file : request.at("files")) folder_.take_back(file);
  return Json::object();
}

Json Studio::pack(const Json& request) {
  look_at_disk();
  if (!saved_) throw BadInput("Save the bank before you pack it.");
  clips_.require(*saved_, false);
  return {{"bytes", folder_.write_pack(request.at("file"), request.at("lossless"))}};
}

Json Studio::list_recordings() const {
  const fs::path folder = folder_.bank().parent_path();
  Names files;
  for (const fs::path& file : audio_files_in(folder)) {
    const std::u8string name = file.lexically_relative(folder).generic_u8string();
    files.emplace_back(name.begin(), name.end());
  }
  return {{"files", files}};
}

Json Studio::propose(const Json& request) {
  const fs::path folder = folder_.bank().parent_path();
  const Bank bank = clips_.require(request.at("text"), false);
  const Bank built_in = load_bank("", false);
  std::set<fs::path> new_files;
  for (const Json& file : request.at("files")) new_files.insert(folder / to_path(file.get<std::string>()));
  const Draft draft = draft_from_folder(folder, {bank.get(), built_in.get()},
                                        [&](const fs::path& file) { return new_files.contains(file); });
  Json tables = Json::array();
  for (const DraftTable& table : draft.tables) tables.push_back(json_of(table, folder));
  return {{"tables", tables}, {"notes", draft.notes}};
}

std::string Studio::clip(const Json& request) {
  const AudioFile file = clips_.clip(request.at("file"));
  const thud_audio& audio = file.audio();
  Json cuts = Json::array();
  for (const Cut& cut : find_events(audio, is_footwork(request.at("kind").get<std::string>())))
    cuts.push_back(json_of(cut));
  return line_of({{"rate", audio.sample_rate}, {"channels", audio.channels}, {"cuts", cuts}})
      .append(reinterpret_cast<const char*>(audio.samples), sizeof(float) * audio.frames * audio.channels);
}

// A request without text goes on with the last one's engine, as a drag does many times a second.
std::string Studio::play(const Json& request) {
  std::vector<Act> acts;
  for (const Json& act : request.at("acts")) acts.push_back(act_from(act));
  const std::lock_guard lock(stage_mutex_);
  if (request.contains("text")) {
    stage_ = std::make_unique<Stage>(clips_.require(request.at("text"), true),
                                     request.value("buses", Names()), request.value("seed", 1U));
  }
  if (!stage_) throw BadInput("Nothing is playing.");
  return stage_->perform(acts, request.at("seconds"), request.value("rings_out", true));
}

std::string Studio::follow(const Json& request) {
  if (trace_.empty()) throw BadInput("Start the studio with --follow TRACE to follow a game.");
  const std::lock_guard lock(follower_mutex_);
  std::optional<std::string> newly_saved;
  {
    const std::lock_guard folder_lock(folder_mutex_);
    if (std::exchange(followed_version_, saved_version_) != saved_version_)
      newly_saved = saved_.value_or(text_of(Draft(), {}));
  }
  // As in the game, a saved bank that has errors leaves the last good one playing.
  if (Bank bank = newly_saved ? clips_.load(*newly_saved, false).bank : nullptr)
    follower_.set_bank(std::move(bank));
  return follower_.catch_up(
             {request.at("run"), request.at("cues"), request.at("voices"), request.at("warnings")}) +
         '\n';
}

std::string Studio::replay(const Json& request) {
  const Bank bank = clips_.require(request.at("text"), true);
  return render_stretch(trace_, bank.get(), request.at("from"), request.at("to"),
                        request.value("buses", Names()));
}

}  // namespace thud::cli
