#include "geometry/cells/lattice_mesh.h"

#include <set>

#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A lattice mesh covers its rectangle once, and no circumcircle holds a vertex") {
  Dice dice(GENERATE(1U, 2U, 3U));
  // So small that many points fall on edges, and on one circle.
  const Cell last{9 + dice.below(8), 7 + dice.below(8)};
  LatticeMesh mesh(last);
  std::set<Cell> points(mesh.points().begin(), mesh.points().end());
  while (points.size() < 45) {
    const Cell point{dice.below(last.x + 1), dice.below(last.y + 1)};
    if (points.insert(point).second) mesh.insert(point);
  }

  double area = 0;
  int intruders = 0;
  for (int triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
    const auto corner = [&](size_t k) {
      const Cell point = mesh.points()[mesh.vertices_of(triangle)[k]];
      return Vec2{1.0 * point.x, 1.0 * point.y};
    };
    const Vec2 one = corner(1) - corner(0);
    const Vec2 other = corner(2) - corner(0);
    REQUIRE(cross(one, other) > 0);
    area += cross(one, other) / 2;
    const Vec2 to_centre = right_of(one * dot(other, other) - other * dot(one, one)) * (0.5 / cross(one, other));
    for (const Cell point : points)
      intruders += int{distance({1.0 * point.x, 1.0 * point.y}, corner(0) + to_centre) < length(to_centre) - 1e-9};
  }
  CHECK(area == last.x * last.y);
  CHECK(intruders == 0);
}

}  // namespace bakewell
