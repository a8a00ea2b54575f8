#include "geometry/roads/profile/level_plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "geometry/roads/plan/draw.h"
#include "geometry/roads/plan/joins.h"
#include "geometry/roads/profile/sore_spots.h"
#include "loading/load_rules.h"
#include "manifest/project.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

constexpr int grid_blocks = 8;
constexpr double grid_block_m = 40;

/// Streets on level ground, so close that they are one knot. At each of `clashes`, two are pinned 6 m apart in height.
class StreetGrid {
 public:
  explicit StreetGrid(const std::vector<Vec2>& clashes) {
    std::vector<Road> roads;
    for (int line = 0; line <= grid_blocks; ++line) {
      roads.push_back(street({0, line * grid_block_m}, {1, 0}, clashes, 3));
      roads.push_back(street({line * grid_block_m, 0}, {0, 1}, clashes, -3));
    }
    std::sort(roads.begin(), roads.end(), [](const Road& a, const Road& b) { return a.name < b.name; });
    std::vector<Intersection> intersections = find_intersections(roads);
    join_roads(roads, intersections);
    network = lay_out_network(std::move(roads), std::move(intersections), standards_.road_limits);
  }

  NetworkLevels level_with(const std::vector<Vec2>& sore_spots) {
    large_fits_begun = large_fits_finished = 0;
    const auto solve = [&](const LevelJob& job) {
      ProfileSolution solution = solve_profile(job.problem);
      const bool is_large = job.problem.stations.size() > network.stations.size() / 2;
      large_fits_begun += int{is_large};
      large_fits_finished += int{is_large && !solution.has_stopped};
      return solution;
    };
    const std::vector<StationGround> ground(network.stations.size(), {0, -100, -100, -100});
    return level_network(network, ground, standards_.road_limits, {solve, in_turn}, sore_spots);
  }

  Network network;
  int large_fits_begun = 0;
  int large_fits_finished = 0;

 private:
  Road street(Vec2 start, Vec2 way, const std::vector<Vec2>& clashes, double pinned_z) const {
    RoadSpec spec{"street", {}, RoadShape::polyline};
    for (int block = 0; block <= grid_blocks; ++block) {
      const Vec2 at = start + way * (block * grid_block_m);
      spec.points.push_back({at, contains(clashes, at) ? std::optional(pinned_z) : std::nullopt});
    }
    const RoadDesign design = design_road(spec, standards_);
    return {fmt::format("{}_{}_{}", start.x, start.y, way.x), spec, design,
            draw_road(spec, design.section, standards_.road_limits)};
  }

  const RoadStandards& standards_ = default_rules().standards.get<RoadStandards>();
};

}  // namespace

TEST_CASE("The conflicts in a large knot are all found without solving it whole") {
  const std::vector<Vec2> clashes{{40, 80}, {280, 240}};
  StreetGrid grid(clashes);
  const std::vector<Vec2> places = places_of(grid.level_with({}).refusals);
  CHECK(places.size() == 2);
  for (const Vec2 clash : clashes)
    CHECK(std::any_of(places.begin(), places.end(), [&](Vec2 place) { return distance(place, clash) < 20; }));
  CHECK(grid.large_fits_begun == 1);
  CHECK(grid.large_fits_finished == 0);

  CHECK(places_of(grid.level_with(clashes).refusals) == places);
  CHECK(grid.large_fits_begun == 0);
}

TEST_CASE("A sore spot that has healed refuses nothing and moves nothing") {
  StreetGrid grid({});
  const NetworkLevels plain = grid.level_with({});
  const NetworkLevels wary = grid.level_with({{40, 80}});
  CHECK(wary.refusals.empty());
  CHECK(grid.large_fits_finished == 1);
  CHECK(to_bytes(wary.elevations) == to_bytes(plain.elevations));
}

}  // namespace bakewell
