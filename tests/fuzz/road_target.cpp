#include "tests/fuzz/road_target.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "core/groups.h"
#include "geometry/exports/road_cells.h"
#include "geometry/exports/way_graph.h"
#include "geometry/roads/plan/draw.h"
#include "geometry/roads/plan/joins.h"
#include "geometry/roads/plan/snapping.h"
#include "geometry/roads/profile/level_plan.h"
#include "geometry/roads/surface/segments.h"
#include "loading/load_rules.h"
#include "manifest/project.h"

namespace bakewell {
namespace {

constexpr size_t most_roads = 6;

class Hill : public Ground {
 public:
  std::vector<TerrainPoint> stack_at(Vec2 point) override {
    const double z = 0.05 * point.x + 2 * std::sin(point.y / 20);
    return {{z, z, z, {0.05, 0.1 * std::cos(point.y / 20)}, -100}};
  }
};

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
std::vector<Road> roads_of(std::string_view bytes, const RoadStandards& standards) {
  const auto take = [&] {
    const int value = bytes.empty() ? 0 : static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(std::min<size_t>(1, bytes.size()));
    return value;
  };
  const Names types = keys_of(standards.road_types);
  std::vector<Road> roads;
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
    if (check_points(spec, standards.road_limits)) continue;
    const RoadDesign design = design_road(spec, standards);
    roads.push_back(
        {std::to_string(roads.size()), spec, design, draw_road(spec, design.section, standards.road_limits)});
  }
  return roads;
}

void finish(const Network& network, const std::vector<Elevation>& elevations, const RoadStandards& standards,
            Hill& hill) {
  const RoadLimits& limits = standards.road_limits;
  std::vector<Piece> pieces;
  std::vector<std::vector<double>> centre_z;
  for (int patch = 0; patch < count_of(network.patches); ++patch)
    append(pieces, build_patch(plan_patch(network, elevations, patch, limits.kerb_width_m)).pieces);
  for (int road = 0; road < count_of(network.roads); ++road) {
    for (const Span& span : ribbon_spans(network, road))
      pieces.push_back(sweep_ribbon(segment_of(network, elevations, span), limits.kerb_width_m));
    centre_z.emplace_back(network.roads[road].plan.frames.size(), elevations[network.first_station[road]].z);
  }
  RoadBed bed;
  for (const Piece& piece : pieces) {
    piece.add_to(bed, Box::around({}, 1000));
    for (const PieceVertex& vertex : piece.vertices) {
      if (!(std::abs(vertex.point.at.z) < 1000)) throw std::logic_error("a road has left the ground");
    }
  }
  carve_tile({33, 33, std::vector<uint16_t>(33 * 33, 32768)}, {{1, 1}, 33, {33, 33}, 4, {}, -100, 100}, {}, bed,
             {limits.formation_m, limits.batter_percent, limits.cut_or_fill_m});
  Marks marks;
  for (const auto& entry : paint_network(network, standards)) append(marks, entry.second);
  cut_into_cells(pieces, {{}, 64}, 2,
                 [&](const std::vector<Piece>& parts) { return finish_road_mesh(parts, marks, 0.01, limits, hill); });
  PieceSurvey survey(pieces);
  build_way_graph({network.roads, centre_z,
                   map_links(network.roads, network.intersections, std::vector<bool>(network.roads.size(), true))},
                  survey);
}

}  // namespace

void fuzz_roads(std::string_view bytes) {
  const auto& standards = default_rules().standards.get<RoadStandards>();
  const RoadLimits& limits = standards.road_limits;
  std::vector<Road> roads = roads_of(bytes, standards);
  snap_ends(roads, limits);
  std::vector<Intersection> intersections = find_intersections(roads);
  join_roads(roads, intersections);
  Hill hill;
  std::vector<StationGround> ground;
  for (const Road& road : roads) {
    const GroundSurvey alignment = survey_ground(road.plan, road.design, limits, hill);
    if (alignment.refusal) return;
    append(ground, alignment.ground);
  }
  const Network network = lay_out_network(std::move(roads), std::move(intersections), limits);
  if (!network.refusals.empty()) return;

  const NetworkLevels elevations =
      level_network(network, ground, limits, {[](const LevelJob& job) { return solve_profile(job.problem); }, in_turn});
  try {
    if (elevations.refusals.empty()) finish(network, elevations.elevations, standards, hill);
  } catch (const GeometryError&) {
    // A build reports this as `junction-unbuildable`.
  }
}

}  // namespace bakewell
