#include "report/world_lines.h"

#include <algorithm>
#include <cmath>

namespace bakewell {
namespace {

constexpr double map_tolerance_m = 0.25;
// Rounding would make any gradient of a shorter step.
constexpr double shortest_run_m = 0.9;

/// Ramer-Douglas-Peucker.
std::vector<bool> points_to_keep(const std::vector<Vec2>& points) {
  std::vector<bool> kept(points.size());
  if (points.empty()) return kept;
  kept.front() = kept.back() = true;
  std::vector<std::pair<size_t, size_t>> spans{{0, points.size() - 1}};
  while (!spans.empty()) {
    const auto [first, last] = spans.back();
    spans.pop_back();
    size_t farthest = first;
    double most_m = map_tolerance_m;
    for (size_t i = first + 1; i < last; ++i) {
      const double off_m = distance_to_segment(points[first], points[last], points[i]);
      if (off_m <= most_m) continue;
      farthest = i;
      most_m = off_m;
    }
    if (farthest == first) continue;
    kept[farthest] = true;
    spans.insert(spans.end(), {{first, farthest}, {farthest, last}});
  }
  return kept;
}

}  // namespace

Json map_line_json(const std::vector<Vec2>& points) {
  const std::vector<bool> kept = points_to_keep(points);
  std::vector<double> numbers;
  for (size_t i = 0; i < points.size(); ++i) {
    if (kept[i]) numbers.insert(numbers.end(), {round_to(points[i].x, 10), round_to(points[i].y, 10)});
  }
  return numbers;
}

Json points_json(const std::vector<Vec3>& points) {
  std::vector<double> numbers;
  for (const Vec3& point : points)
    numbers.insert(numbers.end(), {round_to(point.x, 100), round_to(point.y, 100), round_to(point.z, 100)});
  return numbers;
}

void exhibit_line(const std::vector<Vec3>& line, Ground& ground, double limit_percent, double band_m,
                  ExhibitWriter& writer) {
  double length_m = 0;
  double steepest_percent = 0;
  std::vector<double> ground_z;
  for (size_t i = 0; i < line.size(); ++i) {
    const double run_m = i > 0 ? distance(line[i - 1].xy(), line[i].xy()) : 0;
    if (run_m > shortest_run_m)
      steepest_percent = std::max(steepest_percent, std::abs(line[i].z - line[i - 1].z) / run_m * 100);
    length_m += run_m;
    ground_z.push_back(round_to(ground.at(line[i].xy()).value_or(TerrainPoint{line[i].z}).z, 100));
  }
  const Json section{{"points", points_json(line)}, {"ground", ground_z}, {"band", band_m}};
  writer.fields.update({{"length", round_to(length_m, 10)},
                        {"steepest", round_to(steepest_percent, 10)},
                        {"limit", limit_percent},
                        {"line", writer.attach_json(Shelf::lines, section)}});
}

}  // namespace bakewell
