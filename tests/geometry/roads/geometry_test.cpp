#include <set>

#include "geometry/planar/triangulate.h"
#include "geometry/roads/plan/draw.h"
#include "geometry/roads/plan/frames.h"
#include "geometry/roads/surface/fillets.h"
#include "geometry/solver/bounded_fit.h"
#include "loading/load_rules.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A triangulation of random lines covers its rectangle once and keeps every line") {
  for (unsigned seed = 0; seed < 40; ++seed) {
    Dice dice(seed);
    // A coarse grid makes many points collinear or cocircular.
    const auto point = [&] {
      return seed % 2 == 0 ? Vec2{dice.below(8) * 1.0, dice.below(8) * 1.0}
                           : round_mm(Vec2{dice.between(0, 8), dice.between(0, 8)});
    };
    std::vector<Line> lines(12);
    for (Line& line : lines) line = {point(), point(), {-1, -1}};
    lines = node_lines(lines);
    const Triangulation mesh = triangulate(lines, {point(), point(), point()});
    double area_m2 = 0;
    double fixed_m = 0;
    double drawn_m = 0;
    for (int triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
      REQUIRE(mesh.area_m2(triangle) > 0);
      area_m2 += mesh.area_m2(triangle);
    }
    for (int edge = 0; edge < count_of(mesh.fixed); ++edge)
      fixed_m += mesh.fixed[edge] ? distance(mesh.start(edge), mesh.start(Triangulation::next(edge))) / 2 : 0;
    for (const Line& line : lines) {
      for (size_t i = 1; i < line.size(); ++i) drawn_m += distance(line[i - 1], line[i]);
    }
    CHECK_NEAR(area_m2, (mesh.points[2].x - mesh.points[0].x) * (mesh.points[2].y - mesh.points[0].y), 1e-6);
    CHECK_NEAR(fixed_m, drawn_m, 1e-6);
  }
}

TEST_CASE("A right-angled corner takes the full radius, and a tight one the largest that fits") {
  const Ring across{{-40, -3}, {40, -3}, {40, 3}, {-40, 3}};
  const auto six = [](Vec2) { return 6.0; };
  const auto roomy = fillet_corners(unite({across, {{-3, 0}, {3, 0}, {3, 40}, {-3, 40}}}), six);
  REQUIRE(roomy.size() == 2);
  CHECK_NEAR(std::abs(roomy[0].centre.x), 9, 1e-6);
  CHECK_NEAR(std::abs(signed_area_m2(roomy[0].ring)), 36 * (1 - pi / 4), 0.15);
  const auto cramped = fillet_corners(unite({across, {{-3, 0}, {3, 0}, {3, 6}, {-3, 6}}}), six);
  REQUIRE(cramped.size() == 2);
  CHECK(cramped[0].radius_m == 2.5);
}

TEST_CASE("A fit follows its targets until a bound stops it") {
  const std::vector<double> found =
      fit({{{{{0, 1}}}, 0, 0, 1}, {{{{1, 1}}}, 10, 10, 1}, {{{{1, 1}, {0, -1}}}, -2, 2, 1e8}}, 2);
  CHECK_NEAR(found[0], 4, 1e-4);
  CHECK_NEAR(found[1], 6, 1e-4);
}

TEST_CASE("A spline passes through its points, and a polyline strays no farther than the limit") {
  const auto& standards = default_rules().standards.get<RoadStandards>();
  for (unsigned seed = 0; seed < 30; ++seed) {
    Dice dice(seed);
    RoadSpec spec{.type = "street", .shape = seed % 2 == 0 ? RoadShape::spline : RoadShape::polyline};
    for (int i = 0; i < 5; ++i) spec.points.push_back({{i * 30 + dice.between(0, 25), dice.between(0, 60)}});
    const RoadPlan plan =
        draw_road(spec, resolve_section(standards.road_types.at("street"), {}, false, false), standards.road_limits);
    for (const DrawnPoint& point : spec.points)
      CHECK(nearest_foot(plan.frames, point.at).distance_m <= (seed % 2 == 0 ? 0.05 : 0.85));
    for (size_t i = 1; i < plan.frames.size(); ++i) REQUIRE(distance(plan.frames[i - 1].at, plan.frames[i].at) <= 2);
  }
}

}  // namespace bakewell
