// What follows from the tables in src/command/tables/: the checks, and the trace's writer and reader.
#include <limits>

#include "command/checks.hpp"
#include "command/tables/all.hpp"
#include "command/trace_writer.hpp"
#include "every_call.hpp"
#include "files/boundary.hpp"
#include "files/trace/player.hpp"
#include "files/trace/record_reader.hpp"
#include "folder.hpp"
#include "support/testing.hpp"

// A batch such as a physics adapter sends: a list with a stride, whose items hold an array of their own.
namespace thud::command {

struct Patch {
  thud_key body;
  thud_pos points[3];
  std::uint32_t point_count;
  float grip;
};
THUD_DESCRIBE(Patch) {
  return std::array{THUD_FIELD(body).required(), THUD_FIELD(points).counted_by("point_count").traced_as("at"),
                    THUD_FIELD(point_count), THUD_FIELD(grip).defaults_to(0.5).at_least(0).clamped_to(0, 1)};
}

struct Batch {
  const Patch* patches;
  std::uint32_t count;
  std::uint32_t stride;
};
THUD_DESCRIBE(Batch) {
  return std::array{THUD_FIELD(patches).counted_by("count").strided_by("stride"), THUD_FIELD(count),
                    THUD_FIELD(stride)};
}

}  // namespace thud::command

namespace thud::test {
namespace {

using command::Batch;
using command::Patch;

void record_into(std::string& trace, thud_config& config) {
  config.record = [](void* text, const char* piece, std::size_t size) {
    static_cast<std::string*>(text)->append(piece, size);
  };
  config.record_user = &trace;
}

// A replay adds and removes providers of its own, so those records are left out.
Words records_of(const std::string& trace) {
  Words records;
  std::istringstream lines(trace);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(R"({"op":"providers")")) records.push_back(line);
  }
  return records;
}

// The calls that a replay of `trace` makes, as a new trace.
Words calls_of(const std::string& trace) {
  std::string again;
  Config config = without_mixer();
  record_into(again, config);
  std::istringstream stream(trace);
  files::Player player(stream, "trace", [](const std::string& /*name*/) { return nullptr; });
  player.start(config);
  while (player.next()) {
  }
  return records_of(again);
}

template <typename Work>
std::string failure_of(Work work) {
  try {
    work();
  } catch (const std::exception& failure) {
    return failure.what();
  }
  return "";
}

TEST(Commands, ReplayAsTheCallsThatTodayAndTheFirstReleaseRecorded) {
  std::string live;
  Config config = unusual_config();
  record_into(live, config);
  const Engine engine(config);
  make_every_call(engine);
  thud_update(engine, 0);
  ASSERT_EQ(engine.stats().rejected, 0U);

  // The last update is the one that a replay adds after `play`. What it asks depends on Thud's decisions.
  const auto up_to_last_call = [](Words records) {
    const auto last = std::ranges::find(records, R"({"op":"remove","id":3,"what":"walker"})");
    EXPECT_NE(last, records.end());
    records.erase(last, records.end());
    return records;
  };
  const Words wanted = up_to_last_call(records_of(live));
  const std::string released = text_of(THUD_SOURCE_DIR "/tests/fixtures/traces/every_call.jsonl");
  EXPECT_THAT(up_to_last_call(calls_of(live)), testing::ElementsAreArray(wanted));
  // A setting that the first release lacks follows these, and has its own value in a trace that lacks it.
  const Words replayed = up_to_last_call(calls_of(released));
  EXPECT_THAT(Words(replayed.begin() + 1, replayed.end()),
              testing::ElementsAreArray(wanted.begin() + 1, wanted.end()));
  for (const char* setting : {R"("seed":18446744073709551603)", R"("up_axis":"z")", R"("left_handed":true)",
                              R"("metres_per_unit":0.5)", R"("doppler":2)", R"("time_pitch":0.25)",
                              R"("voices":11)", R"("loops":12)", R"("walkers":13)", R"("bodies":14)",
                              R"("contacts":15)", R"("sounds":16)", R"("cache":17)"}) {
    EXPECT_THAT(wanted.front(), HasSubstr(setting));
    EXPECT_THAT(replayed.front(), HasSubstr(setting));
  }
}

TEST(Commands, KeepWhatFormat1MeansByAFieldThatIsLeftOut) {
  const Words calls = calls_of(R"({"op": "start"}
{"op": "occlusion", "source": 1, "amount": 7}
{"op": "snapshot", "name": "cave"}
{"op": "pause"}
{"op": "voxels", "object": 1, "cells": [1, 1, 1], "types": [70000]}
{"op": "answer", "object": 2, "surface": "ice"}
{"op": "answer", "by": "position", "object": 2}
{"op": "query", "object": 2})");
  EXPECT_THAT(calls,
              ElementsAre(testing::AllOf(HasSubstr(R"("format":1,"seed":1,)"), HasSubstr(R"("voices":64,)"),
                                         HasSubstr(R"("cache":50)"), HasSubstr(R"("walkers":10240,)")),
                          R"({"op":"occlusion","source_type":"object","source":1,"amount":1})",
                          R"({"op":"snapshot","name":"cave","amount":1})", R"({"op":"pause","on":true})",
                          R"({"op":"voxels","object":1,"cells":[1,1,1],"types":[70000]})",
                          R"({"op":"answer","by":"position","object":2,"scope":"point"})",
                          R"({"op":"answer","object":2,"surface":"ice","scope":"object"})",
                          R"({"op":"query","object":2})"));
}

// Writes a number that is not finite at `offset`, and expects the message to give `name` and that number.
template <typename T>
void expect_refusal_of(T given, std::size_t offset, bool is_float, const std::string& name) {
  std::byte* const at = command::bytes_of(given) + offset;
  is_float ? command::store(at, std::nanf("")) : command::store(at, -1e39);
  EXPECT_THAT(failure_of([&] { command::checked(given); }),
              testing::StartsWith('"' + name + (is_float ? "\" is NaN, " : "\" is -1e+39, ")));
}

// Spoils each floating-point number of a struct in turn, and counts them in `spoiled`.
template <typename T>
void expect_each_number_checked(T good, const command::Layout& layout, std::size_t start,
                                const std::string& path, int& spoiled) {
  using command::Type;
  for (const command::Field& field : layout.fields) {
    if (field.shape != command::Shape::kSingle) continue;
    if (field.flag) command::store(command::bytes_of(good) + start + field.flag.offset, true);
    const std::size_t offset = start + field.offset;
    const std::string name = path + field.name;
    if (field.type == Type::kStruct) {
      expect_each_number_checked(good, *field.members, offset, name + '.', spoiled);
    } else if (field.type == Type::kFloat || field.type == Type::kDouble) {
      expect_refusal_of(good, offset, field.type == Type::kFloat, name);
      ++spoiled;
    } else if (field.type == Type::kVector || field.type == Type::kPosition) {
      for (std::size_t axis = 0; axis < 3; ++axis, ++spoiled) {
        expect_refusal_of(good, offset + axis * field.item_size / 3, field.type == Type::kVector,
                          name + '.' + "xyz"[axis]);
      }
    }
  }
}

TEST(Commands, RefuseEachNumberThatIsNotFiniteByItsCName) {
  int spoiled = 0;
  const auto try_struct = [&]<typename T>(const T& good) {
    expect_each_number_checked(good, command::kLayout<T>, 0, "", spoiled);
  };
  try_struct(command::defaults<thud_walker>());
  try_struct(command::defaults<thud_foot>());
  try_struct(command::defaults<thud_contact>());
  try_struct(command::defaults<thud_sound>());
  try_struct(command::defaults<thud_listener>());
  try_struct(command::defaults<thud_config>());
  EXPECT_GE(spoiled, 68);
}

class Batches : public testing::Test {
 protected:
  static std::string written(const Batch& batch) {
    std::string trace;
    Config config;
    record_into(trace, config);
    command::TraceWriter(config, "").write(command::Command<Batch>{"batch"}, batch);
    return records_of(trace).back();
  }

  static std::string read_and_written(const std::string& record) {
    files::JsonLine line;
    line.parse(record);
    files::JsonObject object(line, line.nodes.data());
    files::RecordReader reader(object);
    return written(command::checked(reader.read<Batch>()));
  }

  // The game's items are larger than Thud's, as they are in a program that was built with later headers.
  struct Padded {
    Patch patch;
    double more = std::nan("");
  };
  std::array<Padded, 2> items_{{{{0xFFFFFFFFFFFFFFF1, {{1, 2, 3}, {4, 5, 6}}, 2, 0.25F}}, {{7, {}, 0, 3}}}};
  Batch batch_{&items_[0].patch, 2, sizeof(Padded)};
};

TEST_F(Batches, AreWrittenAndReadWithTheirStride) {
  const std::string record =
      R"({"op":"batch","patches":[{"body":18446744073709551601,"at":[[1,2,3],[4,5,6]],"grip":0.25},)"
      R"({"body":7,"grip":3}]})";
  EXPECT_EQ(written(command::checked(batch_)), record);
  EXPECT_EQ(read_and_written(record), record);
  EXPECT_EQ(command::checked_item(batch_.patches, batch_.stride, 1, "patches").grip, 1);
  EXPECT_EQ(items_[1].patch.grip, 3);
}

TEST_F(Batches, GiveDefaultsToAnOlderShorterItem) {
  items_[0].patch.grip = -1;
  const Batch older{batch_.patches, 1, offsetof(Patch, grip)};
  EXPECT_EQ(command::checked_item(older.patches, older.stride, 0, "patches").grip, 0.5F);
  EXPECT_THAT(written(command::checked(older)), testing::Not(HasSubstr("grip")));
}

TEST_F(Batches, NameTheItemThatIsWrong) {
  const auto failure = [](const Batch& batch) { return failure_of([&] { command::checked(batch); }); };
  EXPECT_THAT(failure({nullptr, 1, sizeof(Patch)}), HasSubstr(R"("patches" is null)"));
  EXPECT_THAT(failure({batch_.patches, 1, 0}), HasSubstr(R"("stride" is 0)"));
  EXPECT_EQ(failure({nullptr, 0, 0}), "");

  items_[1].patch.points[1].z = std::numeric_limits<double>::infinity();
  EXPECT_EQ(failure(batch_), "");
  items_[1].patch.point_count = 2;
  EXPECT_THAT(failure(batch_), HasSubstr(R"("patches[1].points[1].z" is inf)"));
  EXPECT_THAT(files::with_trace_names(command::kLayout<Batch>, failure(batch_)),
              HasSubstr(R"("patches[1].at[1][2]" is inf)"));
  items_[1].patch.point_count = 4;
  EXPECT_THAT(failure(batch_), HasSubstr(R"("patches[1].point_count" is 4, which is past its limit)"));

  EXPECT_THAT(failure_of([] { read_and_written(R"({"patches": [{"at": []}]})"); }),
              HasSubstr(R"("patches.body" is missing)"));
  EXPECT_THAT(failure_of([] { read_and_written(R"({"patches": [{"body": 1, "at": [[], [], [], []]}]})"); }),
              HasSubstr(R"("patches.at" has 4 items; write at most 3)"));
}

}  // namespace
}  // namespace thud::test
