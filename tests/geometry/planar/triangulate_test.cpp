#include "geometry/planar/triangulate.h"

#include "geometry/planar/polygons.h"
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

}  // namespace bakewell
