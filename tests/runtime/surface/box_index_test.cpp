#include "surface/box_index.hpp"

#include <functional>
#include <random>

#include "support/property.hpp"
#include "support/testing.hpp"

namespace thud::test {
namespace {

// The cells and boxes that a query looks at, on average, among 4,096 boxes that do not overlap.
double work_per_query(const std::function<Box(int)>& box_number) {
  std::vector<Box> boxes(4096);
  Memory memory;
  surface::BoxIndex<Box> index(memory);
  for (int i = 0; i < std::ssize(boxes); ++i) index.add(boxes[i] = box_number(i), &boxes[i]);
  std::size_t work = 0;
  std::size_t found = 0;
  for (const Box& box : boxes) {
    work += index.grid_count();
    index.around(box.max, [&](const Box& other) {
      ++work;
      found += &other == &box ? 1 : 0;
    });
  }
  EXPECT_EQ(found, boxes.size());
  return static_cast<double>(work) / static_cast<double>(boxes.size());
}

Box pond(int number, double depth, double width = 6, double length = 6) {
  const int row = number / 64;
  const Pos corner{number % 64 * 10.0, 0, row * 10.0};
  return {corner - Pos{width, depth, length}, corner};
}

TEST(BoxIndex, CostsTheSameForTallLongAndFlatBoxes) {
  const double shallow = work_per_query([](int i) { return pond(i, 1); });
  EXPECT_LT(shallow, 5);
  for (const double huge : {1e3, 1e6, 1e30}) {
    EXPECT_LT(work_per_query([&](int i) { return pond(i, huge); }), 1.5 * shallow);
    EXPECT_LT(work_per_query([&](int i) {
                return Box{{-huge, -1, i * 10.0}, {huge, 0, i * 10.0 + 6}};
              }),
              1.5 * shallow);
    EXPECT_LT(work_per_query([&](int i) {
                return Box{{-huge, i * 3.0, -huge}, {huge, i * 3.0 + 1, huge}};
              }),
              1.5 * shallow);
  }
}

// These have 500 different shapes, and a grid for each would be as slow as a scan.
TEST(BoxIndex, StaysCheapWhenEveryBoxHasAnotherShape) {
  std::minstd_rand random(1);
  const auto size = [&](unsigned octaves) { return std::exp2(random() % octaves) / 2; };
  EXPECT_LT(work_per_query([&](int i) {
              const std::array sizes{size(20), size(5), size(5)};
              return pond(i, sizes[0], sizes[1], sizes[2]);
            }),
            30);
}

TEST(BoxIndex, FindsWhatAScanFindsAsBoxesComeAndGo) {
  expect_property(20, [] {
    Memory memory;
    surface::BoxIndex<Box> index(memory);
    const auto any_point = [] { return Pos{any_between(-9, 9), any_between(-9, 9), any_between(-9, 9)}; };
    const auto any_size = [] { return any_int(0, 9) == 0 ? 0 : std::exp2(any_between(-2, 12)); };
    std::vector<Box> boxes(40);
    for (Box& box : boxes) {
      const Pos middle = any_point();
      const Pos half{any_size(), any_size(), any_size()};
      index.add(box = {middle - half, middle + half}, &box);
    }
    while (!boxes.empty()) {
      const Pos point = any_int(0, 1) == 0 ? any_point() : boxes.back().max;
      std::ptrdiff_t found = 0;
      index.around(point, [&](const Box& box) { found += contains(box, point) ? 1 : 0; });
      RC_ASSERT(found == std::ranges::count_if(boxes, [&](const Box& box) { return contains(box, point); }));
      index.remove(boxes.back(), &boxes.back());
      boxes.pop_back();
    }
    RC_ASSERT(index.grid_count() == 0U);
  });
}

}  // namespace
}  // namespace thud::test
