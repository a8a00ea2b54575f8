#include "geometry/meshes/polygon.h"
#include "core/geometry.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A concave polygon is covered once, by triangles that all face its way") {
  Dice dice(2);
  for (int count = 4; count < 40; ++count) {
    std::vector<glm::dvec3> star;
    star.reserve(count);
    for (int corner = 0; corner < count; ++corner)
      star.push_back(dice.between(0.1, 1) *
                     glm::dvec3(std::cos(2 * pi * corner / count), std::sin(2 * pi * corner / count), 0));
    const std::vector<uint32_t> indices = triangulate_polygon(star);
    REQUIRE(indices.size() == 3 * (star.size() - 2));
    double area = 0;
    for (int corner = 0; corner < count; ++corner) area += glm::cross(star[corner], star[(corner + 1) % count]).z;
    for (size_t i = 0; i < indices.size(); i += 3)
      area -= std::abs(glm::cross(star[indices[i + 1]] - star[indices[i]], star[indices[i + 2]] - star[indices[i]]).z);
    CHECK_NEAR(area, 0, 1e-9);
  }
}

}  // namespace bakewell
