// The schema and the key tables of the docs are written from the parser's own keys. With THUD_REWRITE=1 in
// the environment, these tests bring them up to date.
#include <cstdlib>
#include <iomanip>

#include "bank/schema/keys.hpp"
#include "folder.hpp"
#include "support/testing.hpp"

namespace thud::test {
namespace {

using bank::Keys;
using bank::KeySpec;
using bank::Shape;

struct Section {
  const char* name;
  Keys (*keys)();
  const char* page;  // null: another section lists its keys
};

constexpr std::array kSections{Section{"bank", bank::bank_keys, "bank"},
                               Section{"surface", bank::surface_keys, "bank"},
                               Section{"sound", bank::sound_keys, "bank"},
                               Section{"clip", bank::clip_keys, "bank"},
                               Section{"layer", bank::layer_keys, nullptr},
                               Section{"timing", bank::layer_timing_keys, "bank"},
                               Section{"settings", bank::setting_keys, nullptr},
                               Section{"walker", bank::walker_keys, "bank"},
                               Section{"gait", bank::gait_keys, "bank"},
                               Section{"bus", bank::bus_keys, "bank"},
                               Section{"duck", bank::duck_keys, "bank"},
                               Section{"synth", bank::synth_keys, "synthesis"},
                               Section{"vocabulary", bank::vocabulary_keys, "surfaces"},
                               Section{"gesture", bank::gesture_keys, "synthesis"},
                               Section{"push", bank::push_keys, "synthesis"},
                               Section{"hit", bank::hit_keys, nullptr},
                               Section{"material", bank::material_keys, nullptr}};

std::string words_of(const KeySpec& key) {
  std::string text;
  for (const std::string_view word : key.words)
    text += (text.empty() ? "\"" : ", \"") + std::string(word) + '"';
  return text;
}

// A default as TOML and JSON both write it, or "" if it is only described in words.
std::string value_text(const KeySpec& key, const bank::Default& value, const char* quote) {
  const std::span<const double> numbers = value.numbers();
  if (numbers.empty()) return "";
  if (key.shape == Shape::kFlag) return numbers[0] != 0 ? "true" : "false";
  if (key.shape == Shape::kWord)
    return quote + std::string(key.words[static_cast<std::size_t>(numbers[0])]) + quote;
  std::ostringstream out;
  for (const double& number : numbers) out << (&number == numbers.data() ? "" : ", ") << number;
  return numbers.size() > 1 ? '[' + out.str() + ']' : out.str();
}

// An object with the default of each kind that has one of its own, and the usual one under "*".
std::string defaults_by_kind(const KeySpec& key) {
  std::string text = "{";
  for (const Label& kind : kinds::kAll) {
    const auto special = std::ranges::find_if(key.by_kind, [&](const bank::KindDefault& entry) {
      return !entry.kinds.empty() && entry.applies(kind.name);
    });
    if (special != key.by_kind.end())
      text += '"' + std::string(kind.text) + "\": " + value_text(key, special->value, "\"") + ", ";
  }
  return text + "\"*\": " + value_text(key, key.usual, "\"") + '}';
}

// What an editor shows beside a key.
std::string annotations_of(const KeySpec& key) {
  std::ostringstream out;
  const std::string unit = key.unit.empty() ? "" : " (" + std::string(key.unit) + ')';
  if (!key.help.empty()) out << R"("description": )" << std::quoted(std::string(key.help) + unit) << ", ";
  const std::string usual = value_text(key, key.usual, "\"");
  if (!usual.empty() && key.by_kind[0].kinds.empty()) out << R"("default": )" << usual << ", ";
  // The studio makes its controls from the schema, and needs these three, for which JSON Schema has no word.
  if (!key.unit.empty()) out << R"("x-unit": ")" << key.unit << "\", ";
  if (!key.usual.meaning().empty()) out << R"("x-default-means": ")" << key.usual.meaning() << "\", ";
  if (!key.by_kind[0].kinds.empty()) out << R"("x-kind-defaults": )" << defaults_by_kind(key) << ", ";
  return out.str();
}

// A single text, or a single clip, counts as a list of one.
const char* types_of_list(Shape item) {
  if (item == Shape::kTableOrText) return R"(["array", "string", "object"])";
  return item == Shape::kText || item == Shape::kName ? R"(["array", "string"])" : R"("array")";
}

std::string schema_of(const KeySpec& key) {
  std::ostringstream out;
  out << std::setprecision(10);
  const auto number = [&](const char* type) {
    out << R"("type": ")" << type << R"(", "minimum": )" << key.min << R"(, "maximum": )" << key.max;
  };
  out << '{' << annotations_of(key);
  if (key.shape == Shape::kFlag) out << R"("type": "boolean")";
  if (key.shape == Shape::kText || key.shape == Shape::kName) out << R"("type": "string")";
  if (key.shape == Shape::kNumber || key.shape == Shape::kWhole)
    number(key.shape == Shape::kWhole ? "integer" : "number");
  if (key.shape == Shape::kWord) out << R"("enum": [)" << words_of(key) << ']';
  if (key.shape == Shape::kRange || key.shape == Shape::kEnds) {
    out << R"("type": )" << (key.shape == Shape::kEnds ? R"(["array", "number"])" : R"("array")")
        << R"(, "minItems": 2, "maxItems": 2, "items": {)";
    number("number");
    out << '}';
  }
  if (key.shape == Shape::kList) {
    out << R"("type": )" << types_of_list(key.item->shape) << R"(, "minItems": )" << key.min
        << R"(, "maxItems": )" << key.max << R"(, "items": )" << schema_of(*key.item);
  }
  if (key.members != nullptr) {
    out << R"("anyOf": [{"$ref": "#/definitions/)"
        << std::ranges::find(kSections, key.members, &Section::keys)->name << "\"}"
        << (key.shape == Shape::kTableOrFlag ? R"(, {"type": "boolean"})" : "")
        << (key.shape == Shape::kTableOrText ? R"(, {"type": "string"}])" : "]");
  } else if (key.shape == Shape::kTable) {
    out << R"("type": "object", "additionalProperties": )" << schema_of(*key.item);
  }
  return out.str() + '}';
}

std::string whole_schema() {
  std::string text = R"({
  "$schema": "http://json-schema.org/draft-07/schema#",
  "title": "Thud bank",
  "allOf": [{"$ref": "#/definitions/bank"}],
  "definitions": {)";
  for (const Section& section : kSections) {
    const bool has_kinds = section.keys == bank::surface_keys;
    text += std::string(&section == kSections.data() ? "" : ",") + "\n    \"" + section.name +
            R"(": {"type": "object", "additionalProperties": )" +
            (has_kinds ? R"({"$ref": "#/definitions/sound"})" : "false") + R"(, "properties": {)";
    for (const KeySpec& key : section.keys()) {
      text += (&key == section.keys().data() ? "\n      \"" : ",\n      \"") + std::string(key.name) +
              "\": " + schema_of(key);
    }
    text += "\n    }}";
  }
  return text + "\n  }\n}\n";
}

std::string default_in_words(const KeySpec& key) {
  const auto described = [&](const bank::Default& value) {
    const std::string text = value_text(key, value, "`");
    return value.meaning().empty() || text.empty() ? text + std::string(value.meaning())
                                                   : text + " (" + std::string(value.meaning()) + ')';
  };
  std::string text;
  for (const bank::KindDefault& special : key.by_kind) {
    if (!special.kinds.empty()) text += std::string(special.kinds) + ' ' + described(special.value) + "; ";
  }
  return text + (text.empty() ? "" : "else ") + described(key.usual);
}

std::string table_of(Keys keys) {
  std::string text = "| Key | Default | Unit | Meaning |\n|---|---|---|---|\n";
  for (const KeySpec& key : keys) {
    std::string words;
    for (const std::string_view word : key.words)
      words += (words.empty() ? " One of `" : "`, `") + std::string(word);
    text += "| `" + std::string(key.name) + "` | " + default_in_words(key) + " | " + std::string(key.unit) +
            " | " + std::string(key.help) + words + (words.empty() ? "" : "`.") + " |\n";
  }
  return text;
}

void expect_file(const std::string& path, const std::string& wanted) {
  if (std::getenv("THUD_REWRITE") != nullptr) std::ofstream(path, std::ios::binary) << wanted;
  EXPECT_TRUE(text_of(path) == wanted) << path << " is out of step; run this test with THUD_REWRITE=1";
}

TEST(Manual, TheSchemaHasTheParsersKeys) {
  expect_file(THUD_SOURCE_DIR "/docs/bank.schema.json", whole_schema());
}

TEST(Manual, EveryDefaultIsWithinItsKeysLimits) {
  for (const Section& section : kSections) {
    for (const KeySpec& key : section.keys()) {
      if (key.shape == Shape::kWord) continue;
      const KeySpec& limits = key.shape == Shape::kList ? *key.item : key;
      for (const bank::Default& value : {key.usual, key.by_kind[0].value, key.by_kind[1].value}) {
        for (const double number : value.numbers()) {
          EXPECT_TRUE(number >= limits.min && number <= limits.max) << section.name << '.' << key.name;
        }
      }
    }
  }
}

TEST(Manual, TheDocsHaveTheParsersKeys) {
  for (const Section& section : kSections) {
    if (section.page == nullptr) continue;
    const std::string path = THUD_SOURCE_DIR "/docs/" + std::string(section.page) + ".md";
    const std::string mark = "<!-- " + std::string(section.name) + " keys -->\n";
    std::string page = text_of(path);
    ASSERT_THAT(page, HasSubstr(mark));
    const std::size_t start = page.find(mark) + mark.size();
    expect_file(path,
                page.replace(start, page.find("<!-- end -->", start) - start, table_of(section.keys())));
  }
}

}  // namespace
}  // namespace thud::test
