#include "bank/load.hpp"

#include "bank/names/read_vocabulary.hpp"
#include "bank/pack/pack.hpp"
#include "bank/parse/reading.hpp"
#include "bank/parse/toml_text.hpp"
#include "bank/schema/keys.hpp"
#include "base/random.hpp"

namespace thud::bank {
namespace {

// The text is given as bytes, because MSVC limits the length of a string literal.
constexpr unsigned char kBuiltInText[] = {
#include "built_in_bank.inc"
};

Node checked_tree(std::string_view text, bool built_in, Report& report) {
  Node root = parse_toml(text, built_in, report);
  // A newer bank's keys would each be an error, and bury the cause.
  const Node* format = root.find("format");
  if (format != nullptr && format->number > kBankFormat) {
    report.error(*format, "\"format\" is newer than this Thud's, which is 1; update Thud");
    root.children.clear();
  }
  check(root, {.shape = Shape::kTable, .members = bank_keys}, report);
  return root;
}

Node built_in_tree() {
  Report report;
  return checked_tree({reinterpret_cast<const char*>(kBuiltInText), sizeof kBuiltInText}, true, report);
}

// A hash of the lists that a cue's indices point into.
std::uint32_t id_of(const Bank& bank) {
  std::uint64_t hash = bank.buses.size();
  for (const Sound& sound : bank.sounds) hash = hash_of(hash, sound.id, sound.clips.size());
  for (const Clip& clip : bank.clips) hash = hash_of(hash, name_of(clip.path));
  return static_cast<std::uint32_t>(hash);
}

void read_bank(Reading reading) {
  read_buses(reading);
  read_surfaces(reading);
  read_walkers(reading);
  read_snapshots(reading);
  reading.clips.finish();
  reading.bank.id = id_of(reading.bank);
}

}  // namespace

BankRef load(const thud_bank_source& source, Report& report) {
  auto bank = std::make_shared<Bank>();
  bank->source = source.name;
  bank->has_audio = source.audio;
  const std::string_view data(static_cast<const char*>(source.data), source.size);
  const bool packed = is_pack(data);
  if (packed && !read_pack(data, *bank, report)) return nullptr;

  const Node own = checked_tree(packed ? bank->text : data, false, report);
  if (own.children.empty() && report.failed()) return nullptr;
  if (!packed) bank->text = data;
  const Node built_in = built_in_tree();
  bool builds_on = false;
  Tables{&own}.read("built_in", builds_on);
  ClipLoader clips(source, *bank, report);
  read_bank({{&own, builds_on ? &built_in : nullptr},
             {Tables{&own, &built_in}, clips, report},
             *bank,
             report,
             clips});
  read_vocabulary(own, built_in, *bank, report);
  return report.failed() ? nullptr : bank;
}

BankRef load_built_in() {
  auto bank = std::make_shared<Bank>();
  bank->text = "built_in = true\n";
  const Node root = built_in_tree();
  Report report;
  const thud_bank_source no_files{};
  ClipLoader clips(no_files, *bank, report);
  read_bank({{&root}, {Tables{&root}, clips, report}, *bank, report, clips});
  read_vocabulary({}, root, *bank, report);
  return bank;
}

}  // namespace thud::bank
