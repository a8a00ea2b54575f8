#include "geometry/survey/region.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/cell_text.h"
#include "core/groups.h"

namespace bakewell {

std::vector<int> band_starts(const Region& region) {
  const auto band_of = [&](int row) { return floor_int((region.box.low.y + row * region.spacing_m) / region_cell_m); };
  std::vector<int> starts{0};
  for (int row = 1; row < region.rows(); ++row) {
    if (band_of(row) != band_of(row - 1)) starts.push_back(row);
  }
  starts.push_back(region.rows());
  return starts;
}

RegionHeights join_bands(const std::vector<RegionHeights>& bands) {
  RegionHeights whole;
  size_t sample_count = 0;
  for (const RegionHeights& band : bands) sample_count += band.z.size();
  whole.z.reserve(sample_count);
  for (const RegionHeights& band : bands) {
    append(whole.z, band.z);
    append(whole.cells, band.cells);
    append(whole.owners, band.owners);
  }
  std::sort(whole.cells.begin(), whole.cells.end());
  sort_unique(whole.owners);
  return whole;
}

RegionHeights survey_band(const Region& region, int first_row, int end_row, Survey& survey) {
  BoxIndex segments(32);
  for (size_t i = 1; i < region.corridor.size(); ++i)
    segments.add(box_of(region.corridor[i - 1], region.corridor[i]).grown(region.half_width_m));
  const auto counts = [&](Vec2 point) {
    const std::vector<int> near = segments.overlapping(box_of(point));
    return region.corridor.empty() || std::any_of(near.begin(), near.end(), [&](int i) {
             return distance_to_segment(region.corridor[i], region.corridor[i + 1], point) <= region.half_width_m;
           });
  };
  RegionHeights heights;
  std::set<AssetId> owners;
  std::map<Cell, std::string> texts;
  for (int row = first_row; row < end_row; ++row) {
    for (int column = 0; column < region.columns(); ++column) {
      const Vec2 point = region.box.low + Vec2{column * region.spacing_m, row * region.spacing_m};
      heights.z.push_back(std::numeric_limits<float>::quiet_NaN());
      if (!counts(point)) continue;
      const SurfaceStack stack = survey.stack_at(point);
      if (!stack.empty()) owners.insert(stack.front().owner);
      if (!stack.empty()) heights.z.back() = static_cast<float>(stack.front().z);
      texts[cell_at(point, region_cell_m)] +=
          stack.empty() ? "none," : std::to_string(std::llround(stack.front().z * 1000)) + ",";
    }
  }
  for (const auto& [cell, text] : texts) heights.cells.push_back({ground_read(cell_text(cell)), hash_bytes(text)});
  heights.owners.assign(owners.begin(), owners.end());
  return heights;
}

}  // namespace bakewell
