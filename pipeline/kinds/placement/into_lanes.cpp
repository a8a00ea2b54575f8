#include "kinds/placement/into_lanes.h"

#include <algorithm>
#include <map>

#include "world/recorded_survey.h"
#include "world/world.h"

namespace bakewell {
namespace {

// No vehicle drives this near the edge.
constexpr double gutter_m = 0.3;
constexpr double reaching_square_m = 128;

using Reaches = std::vector<std::pair<Vec2, AssetId>>;

/// `footprint` is in metres to the mesh's left, and to its front.
std::optional<AssetId> lane_reached_from(const Seat& seat, const std::vector<Vec2>& footprint, Survey& survey) {
  const Vec2 front = turned({1, 0}, radians(seat.heading_deg.value_or(90)));
  for (const Vec2 point : footprint) {
    for (const Surface& surface : survey.stack_at(round_mm(seat.at + front * point.y - right_of(front) * point.x))) {
      if (surface.paving == Paving::carriageway && std::abs(surface.z - seat.surface.value().z) < vehicle_height_m)
        return surface.owner;
    }
  }
  return std::nullopt;
}

Reaches find_reaches(StepContext& step, const std::vector<Seat>& seats, const std::vector<Vec2>& footprint) {
  RecordedSurvey survey(step);
  Reaches reaches;
  for (const Seat& seat : seats) {
    if (const auto lane = lane_reached_from(seat, footprint, survey)) reaches.emplace_back(seat.at, *lane);
  }
  return reaches;
}

constexpr Step reach_step({"reach", 1}, find_reaches);

}  // namespace

Reaches seats_reaching_into_lanes(Build& build, const AssetId& placement, const std::vector<Seat>& seats,
                                  const Inspection& mesh) {
  std::vector<Vec2> footprint;
  double radius_m = 0;
  for (const auto& [x, z] : mesh.footprint) {
    const double reach_m = length({x, z}) - gutter_m;
    if (reach_m > 0) footprint.push_back(unit({x, z}) * reach_m);
    radius_m = std::max(radius_m, reach_m);
  }
  if (footprint.empty()) return {};
  radius_m = std::min(radius_m, reaching_square_m);

  std::map<Cell, bool> is_paved;
  std::map<Cell, std::vector<Seat>> near_roads;
  for (const Seat& seat : seats) {
    bool is_near = false;
    for_each_cell(Box::around(seat.at, radius_m), road_cell_m, [&](Cell cell) {
      const auto [entry, is_new] = is_paved.try_emplace(cell);
      if (is_new) entry->second = !build.world().paved_in(cell).empty();
      is_near = is_near || entry->second;
    });
    if (is_near) near_roads[cell_at(seat.at, reaching_square_m)].push_back(seat);
  }
  Reaches all;
  for (const auto& [square, own] : near_roads)
    append(all, build.engine.run(placement, reach_step, own, footprint).value);
  return all;
}

}  // namespace bakewell
