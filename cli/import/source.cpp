// The Source engine's surface properties, whose sounds are named entries of its soundscripts.
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <set>

#include "import/key_values.hpp"
#include "paths.hpp"

namespace thud::cli {
namespace {

struct Script {
  KeyValue keys;
  std::filesystem::path sounds;  // the folder that its waves are in
};

// "0.5", "0.4, 0.8" or a name such as PITCH_NORM.
std::pair<double, double> interval_of(const std::string& text, double normal) {
  const std::string word = lower_case(text);
  if (word == "pitch_low") return {95, 95};
  if (word == "pitch_high") return {120, 120};
  const double low = number_in(text, normal);
  return {low, number_in(std::string_view(text).substr(text.find(',') + 1), low)};
}

class SourceImporter {
 public:
  SourceImporter(const std::vector<ImportedFile>& files, const ClipLocator& locator, Draft& draft)
      : draft_(draft) {
    for (const ImportedFile& file : files) {
      const std::filesystem::path sounds = locator.root_for(file, {"sound"}) / "sound";
      for (KeyValue& entry : parse_key_values(file)) {
        const auto is_wave = [](const KeyValue& child) {
          return child.key == "wave" || child.key == "rndwave";
        };
        if (std::ranges::any_of(entry.children, is_wave)) {
          scripts_[entry.key] = {entry, sounds};
        } else if (entry.children.empty() || !entry["file"].empty() || !entry["precache_file"].empty()) {
          draft.notes.push_back(fmt::format("{}: \"{}\" was not followed; name those files too",
                                            to_utf8(file.path), entry.key));
        } else if (!entry.key.empty()) {
          std::ranges::move(entry.children, std::back_inserter(surfaces_[entry.key.substr(0, 200)].children));
        }
      }
    }
    if (surfaces_.empty()) {
      throw BadInput(to_utf8(files.front().path) +
                     ": is not a Unity container, a Godot randomizer or Source surface properties; see "
                     "docs/designers.md");
    }
  }

  void import() {
    for (const auto& [name, keys] : surfaces_) import_surface(name, keys);
    if (!ignored_.empty())
      draft_.notes.push_back(fmt::format("these keys were not carried over: {}", fmt::join(ignored_, ", ")));
  }

 private:
  void import_surface(const std::string& name, const KeyValue& keys) {
    constexpr std::array kCarried{"base",        "stepleft", "stepright", "impacthard",         "impactsoft",
                                  "scraperough", "roll",     "rolling",   "audiohardnessfactor"};
    for (const KeyValue& key : keys.children) {
      if (std::ranges::count(kCarried, key.key) == 0) ignored_.insert(key.key);
    }
    DraftTable& surface = draft_.table({name});
    surface.keys["materials"] = '[' + toml_text(name) + ']';
    // Every Source surface starts as a copy of "default".
    const std::string base = keys["base"].empty() ? "default" : lower_case(keys["base"]);
    if (base != name && surfaces_.contains(base)) surface.keys["base"] = toml_text(base);
    if (!surfaces_.contains(base) && base != "default")
      draft_.notes.push_back(fmt::format("{}: its base \"{}\" is in none of these files", name, base));
    if (const double hardness = number_in(keys["audiohardnessfactor"], -1); hardness >= 0) {
      surface.keys["hardness"] = fmt::format("{:.2f}", std::min(hardness, 1.0));
    }
    add_sound({name, "step"}, {keys["stepleft"], keys["stepright"]});
    const bool hard = add_sound({name, "impact"}, {keys["impacthard"]});
    add_sound(
        hard ? std::vector<std::string>{name, "impact", "soft"} : std::vector<std::string>{name, "impact"},
        {keys["impactsoft"]});
    add_sound({name, "slide"}, {keys["scraperough"]});
    add_sound({name, "roll"}, {keys["roll"], keys["rolling"]});
  }

  bool add_sound(const std::vector<std::string>& path, std::initializer_list<std::string> names) {
    DraftTable table{path};
    for (const std::string& name : names) {
      const auto script = scripts_.find(lower_case(name));
      if (script == scripts_.end()) {
        if (!name.empty())
          draft_.notes.push_back(
              fmt::format("{}: the soundscript \"{}\" is in none of these files", path.front(), name));
        continue;
      }
      const KeyValue& keys = script->second.keys;
      add_waves(keys, script->second.sounds, table);
      const auto [quietest, loudest] = interval_of(keys["volume"], 1);
      const auto [lowest, highest] = interval_of(keys["pitch"], 100);
      table.set_range("random_db", 20 * std::log10(quietest), 20 * std::log10(loudest), -120, 24);
      table.set_range("random_cents", 1200 * std::log2(lowest / 100), 1200 * std::log2(highest / 100), -4800,
                      4800);
    }
    if (!table.clips.empty()) draft_.tables.push_back(table);
    return !table.clips.empty();
  }

  void add_waves(const KeyValue& block, const std::filesystem::path& sounds, DraftTable& table) {
    for (const KeyValue& child : block.children) {
      if (child.key == "rndwave") add_waves(child, sounds, table);
      if (child.key == "channel" || child.key == "soundlevel") ignored_.insert(child.key);
      if (child.key != "wave") continue;
      // Leading marks say how Source streams and places it.
      const std::string wave = child.value.substr(
          std::min(child.value.find_first_not_of("*#@><^)(}$!?&~`+%"), child.value.size()));
      const auto clip = ClipLocator::by_path(sounds, wave);
      if (!clip)
        draft_.notes.push_back(
            fmt::format("sound/{} was not found; give the game's folder with --root", wave));
      if (clip && std::ranges::count(table.clips, *clip) == 0) table.clips.push_back(*clip);
    }
  }

  Draft& draft_;
  std::map<std::string, KeyValue> surfaces_;
  std::map<std::string, Script> scripts_;
  std::set<std::string> ignored_;
};

}  // namespace

void import_source(const std::vector<ImportedFile>& files, const ClipLocator& locator, Draft& draft) {
  SourceImporter(files, locator, draft).import();
}

}  // namespace thud::cli
