#include "geometry/roads/plan/coverage.h"

#include <algorithm>

#include "core/box_index.h"

namespace bakewell {
namespace {

constexpr double coverage_square_m = 16;
constexpr int squares_a_side = 8;
constexpr size_t frames_a_box = 4;
// An end lands on a road from 2.5 m away, and a junction's surface reaches 3 m beyond the cross-section.
constexpr double coverage_margin_m = 3.5;

}  // namespace

Coverage coverage_of(const std::vector<Box>& areas) {
  Coverage coverage;
  for (const Box& area : areas) {
    for_each_cell(area, coverage_square_m, [&](Cell square) {
      const Cell cell = cell_at({square.x + 0.5, square.y + 0.5}, squares_a_side);
      const int bit = (square.y - cell.y * squares_a_side) * squares_a_side + square.x - cell.x * squares_a_side;
      coverage[cell] |= SquareMask{1} << static_cast<unsigned>(bit);
    });
  }
  return coverage;
}

Coverage coverage_of(const Road& road) {
  const RoadFrames& frames = road.plan.frames;
  std::vector<Box> areas;
  for (size_t first = 0; first + 1 < frames.size(); first += frames_a_box) {
    Box& area = areas.emplace_back();
    for (size_t i = first; i <= std::min(first + frames_a_box, frames.size() - 1); ++i)
      area.add(Box::around(frames[i].at, frames[i].outer_m() + coverage_margin_m));
  }
  return coverage_of(areas);
}

}  // namespace bakewell
