#include "tests/fuzz/road_target.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "core/groups.h"
#include "geometry/exports/road_cells.h"
#include "geometry/roads/markings/markings.h"
#include "geometry/roads/plan/draw.h"
#include "geometry/traffic/way_graph.h"
#include "tests/support/small_network.h"

namespace bakewell {
namespace {

constexpr size_t most_roads = 6;

class PieceSurvey : public Survey {
 public:
  explicit PieceSurvey(const std::vector<Piece>& pieces) {
    for (const Piece& piece : pieces) rays_.emplace_back(piece, 0.1);
  }

  SurfaceStack stack_at(Vec2 point) override {
    SurfaceStack stack;
    for (const PieceRays& rays : rays_) rays.cast(point, {}, stack);
    return stack;
  }

 private:
  std::vector<PieceRays> rays_;
};

/// Each road is a byte of type and length, a byte of flags, and two bytes for each point, in half metres.
std::map<std::string, RoadSpec> roads_of(std::string_view bytes, const RoadStandards& standards) {
  const auto take = [&] {
    const int value = bytes.empty() ? 0 : static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(std::min<size_t>(1, bytes.size()));
    return value;
  };
  const Names types = keys_of(standards.road_types);
  std::map<std::string, RoadSpec> roads;
  while (!bytes.empty() && roads.size() < most_roads) {
    const int kind = take();
    const int flags = take();
    RoadSpec spec{types[kind % count_of(types)],
                  {},
                  flags % 2 == 0 ? RoadShape::polyline : RoadShape::spline,
                  flags / 2 % 8 == 7,
                  flags / 16 % 2 == 1,
                  flags / 32 == 7};
    spec.roundabout = spec.closed && spec.one_way;
    for (int point = 0; point < 2 + kind / 64; ++point) spec.points.push_back({{take() / 2.0, take() / 2.0}});
    if (flags / 32 == 6) spec.points.back().z = take() / 16.0;
    if (!check_points(spec, standards.road_limits)) roads.emplace(std::to_string(roads.size()), spec);
  }
  return roads;
}

void draw_ways(SmallNetwork& town, const std::vector<Piece>& pieces) {
  RoadSet set;
  std::vector<std::vector<NamedIntersection>> intersections;
  std::vector<Cell> parts;
  for (const std::string& name : town.names()) {
    const Road& road = set.roads.emplace_back(town.road(name));
    set.centre_z.emplace_back(road.plan.frames.size(), town.z_near(name, road.plan.frames.front().at));
    append(parts, way_parts_of(road, intersections.emplace_back(town.intersections(name))));
  }
  Names absent;
  set.intersections = number_intersections(set.roads, intersections, absent);
  PieceSurvey survey(pieces);
  sort_unique(parts);
  for (const Cell part : parts) draw_way_part(part, set, usual_standards().traffic.sideways_m_s2, survey);
}

void finish(SmallNetwork& town, const RoadStandards& standards, Ground& hill) {
  const RoadLimits& limits = standards.road_limits;
  const std::vector<Piece> pieces = town.pieces();
  RoadBed bed;
  for (const Piece& piece : pieces) {
    piece.add_to(bed, Box::around({}, 1000));
    for (const PieceVertex& vertex : piece.vertices) {
      if (!(std::abs(vertex.point.at.z) < 1000)) throw std::logic_error("a road has left the ground");
    }
  }
  carve_square({33, 33, std::vector<uint16_t>(33 * 33, 32768)}, {{1, 1}, 33, {33, 33}, 4, {}, -100, 100}, {}, bed,
               {limits.formation_m, limits.batter_percent, limits.cut_or_fill_m});
  Marks marks;
  for (const std::string& name : town.names()) {
    for (const auto& entry : paint_road(town.network, town.number(name), standards.markings))
      append(marks, entry.second);
  }
  cut_into_cells(pieces, {{}, 64}, RoadThinning::of(2),
                 [&](const std::vector<Piece>& parts) { return finish_road_mesh(parts, marks, 0.01, limits, hill); });
  draw_ways(town, pieces);
}

}  // namespace

void fuzz_roads(std::string_view bytes) {
  SmallNetwork town(roads_of(bytes, usual_standards()));
  ShapedGround hill([](Vec2 point) { return 0.05 * point.x + 2 * std::sin(point.y / 20); });
  town.settle(hill);
  try {
    if (town.refusals.empty()) finish(town, usual_standards(), hill);
  } catch (const GeometryError&) {
    // A build reports this as `junction-unbuildable`.
  }
}

}  // namespace bakewell
