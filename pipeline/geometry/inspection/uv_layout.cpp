#include "geometry/inspection/uv_layout.h"

#include <algorithm>
#include <bitset>
#include <cmath>

#include "geometry/raster/scanlines.h"

namespace bakewell {
namespace {

constexpr int lightmap_texels = 512;

Triangle uv_triangle(const Part& part, size_t set, size_t first, float scale) {
  const auto corner = [&](size_t k) {
    const float* uv = &part.uv_sets[set][2 * part.indices[first + k]];
    return glm::vec3(uv[0], uv[1], 0) * scale;
  };
  return {corner(0), corner(1), corner(2)};
}

double share_covered_twice(const std::vector<const Part*>& parts, size_t set) {
  using Row = std::bitset<lightmap_texels>;
  // Thousands of cards may each cover all of it, and a few show as much.
  constexpr int most_runs_over_others = 400'000;
  std::vector<Row> once(lightmap_texels);
  std::vector<Row> twice(lightmap_texels);
  int runs_over_others = 0;
  for (const Part* part : parts) {
    for (size_t first = 0; first < part->indices.size() && runs_over_others < most_runs_over_others; first += 3) {
      for_each_run(uv_triangle(*part, set, first, lightmap_texels), lightmap_texels, lightmap_texels,
                   [&](int y, int first_x, int end_x) {
                     const Row run = ~Row() >> (lightmap_texels - (end_x - first_x)) << first_x;
                     const Row again = once[y] & run;
                     runs_over_others += int{again.any()};
                     twice[y] |= again;
                     once[y] |= run;
                   });
    }
  }
  size_t covered = 0;
  size_t doubled = 0;
  for (int y = 0; y < lightmap_texels; ++y) {
    covered += once[y].count();
    doubled += twice[y].count();
  }
  return static_cast<double>(doubled) / static_cast<double>(std::max<size_t>(covered, 1));
}

}  // namespace

double uv_area_of(const Part& part, size_t set) {
  double area = 0;
  for (size_t first = 0; first < part.indices.size() && set < part.uv_sets.size(); first += 3)
    area += std::abs(normal_of(uv_triangle(part, set, first, 1)).z) / 2;
  return area;
}

UvLayout measure_uv_layout(const std::vector<const Part*>& parts, size_t set) {
  UvLayout layout{.overlap_share = share_covered_twice(parts, set)};
  double area = 0;
  double collapsed_area = 0;
  for (const Part* part : parts) {
    for (const double value : part->uv_sets[set]) layout.beyond = std::max({layout.beyond, -value, value - 1});
    const PlacedPart placed{part, part->positions};
    for (size_t first = 0; first < part->indices.size(); first += 3) {
      const double own =
          glm::length(normal_of({placed.corner(first), placed.corner(first + 1), placed.corner(first + 2)}));
      area += own;
      if (normal_of(uv_triangle(*part, set, first, 1)).z == 0) collapsed_area += own;
    }
  }
  if (area > 0) layout.collapsed_share = collapsed_area / area;
  return layout;
}

}  // namespace bakewell
