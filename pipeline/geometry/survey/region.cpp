#include "geometry/survey/region.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/cell_text.h"

namespace bakewell {

RegionHeights survey_region(const Region& region, Survey& survey) {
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
  std::map<Cell, std::string> open_cells;
  const auto close_rows_before = [&](int row) {
    std::erase_if(open_cells, [&](const auto& entry) {
      if (entry.first.y < row) heights.cells.push_back({ground_read(cell_text(entry.first)), hash_bytes(entry.second)});
      return entry.first.y < row;
    });
  };
  for (int row = 0; row < region.rows(); ++row) {
    close_rows_before(floor_int((region.box.low.y + row * region.spacing_m) / region_cell_m));
    for (int column = 0; column < region.columns(); ++column) {
      const Vec2 point = region.box.low + Vec2{column * region.spacing_m, row * region.spacing_m};
      heights.z.push_back(std::numeric_limits<float>::quiet_NaN());
      if (!counts(point)) continue;
      const SurfaceStack stack = survey.stack_at(point);
      if (!stack.empty()) owners.insert(stack.front().owner);
      if (!stack.empty()) heights.z.back() = static_cast<float>(stack.front().z);
      open_cells[cell_at(point, region_cell_m)] +=
          stack.empty() ? "none," : std::to_string(std::llround(stack.front().z * 1000)) + ",";
    }
  }
  close_rows_before(std::numeric_limits<int>::max());
  std::sort(heights.cells.begin(), heights.cells.end());
  heights.owners.assign(owners.begin(), owners.end());
  return heights;
}

}  // namespace bakewell
