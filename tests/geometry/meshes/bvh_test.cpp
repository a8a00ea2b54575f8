#include "geometry/meshes/bvh.h"

#include <algorithm>
#include "tests/support/lod_models.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A triangle's nearest point is inside it, on an edge or at a corner") {
  const Triangle triangle{{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}}};
  CHECK_NEAR(squared_distance(triangle, {1, 1, 3}), 9, 1e-5);
  CHECK_NEAR(squared_distance(triangle, {2, -3, 4}), 25, 1e-5);
  CHECK_NEAR(squared_distance(triangle, {7, -4, 0}), 25, 1e-5);
  CHECK_NEAR(squared_distance({{{1, 0, 0}, {1, 0, 0}, {1, 0, 0}}}, {1, 2, 0}), 4, 1e-5);
}

TEST_CASE("The tree finds the triangle that a search of them all finds") {
  for (unsigned seed = 1; seed <= 8; ++seed) {
    const Model crown = make_crown(static_cast<int>(seed * seed * 3), seed);
    const Bvh tree(triangles_of(shape_of(crown, crown.parts, 0)));
    Dice dice(seed);
    for (int query = 0; query < 50; ++query) {
      const glm::vec3 point(glm::dvec3{dice.between(-2, 2), dice.between(-2, 2), dice.between(-2, 2)});
      float least = 100;
      for (const Triangle& triangle : tree.triangles) least = std::min(least, squared_distance(triangle, point));
      CAPTURE(seed, query);
      CHECK_NEAR(tree.nearest(point).squared_distance, least, 1e-5);
      CHECK_NEAR(squared_distance(tree.triangles[tree.nearest(point).triangle], point), least, 1e-5);
    }
  }
}

TEST_CASE("The triangles within a distance are found, though one lies very far from the rest") {
  const Model crown = make_crown(200);
  std::vector<Triangle> triangles = triangles_of(shape_of(crown, crown.parts, 0));
  triangles.push_back({{{1e7, 0, 0}, {1e7, 1, 0}, {1e7, 0, 1}}});
  const glm::vec3 point(0.2F, 0.1F, 0);
  std::vector<size_t> near;
  for (size_t i = 0; i < triangles.size(); ++i) {
    if (squared_distance(triangles[i], point) <= 0.25F) near.push_back(i);
  }
  REQUIRE(near.size() > 10);
  const Bvh tree(triangles);
  std::vector<size_t> found = tree.within(point, 0.5F);
  std::sort(found.begin(), found.end());
  CHECK(found == near);
  CHECK(tree.nearest(point, 0.25F).squared_distance <= 0.25F);
  CHECK_NEAR(tree.nearest({2e7, 0, 0}, 0.25F).squared_distance, 1e14, 1e9);
}

TEST_CASE("A line's crossings come in order, each with the way that its triangle faces") {
  const Bvh tree({{{{-1, -1, 2}, {1, -1, 2}, {0, 1, 2}}},
                  {{{1, -1, -1}, {-1, -1, -1}, {0, 1, -1}}},
                  {{{-1, -1, 9}, {1, -1, 9}, {0, 1, 9}}}});
  const auto crossings = tree.crossings({0, 0, 0}, {0, 0, 1}, -5, 5);
  REQUIRE(crossings.size() == 2);
  CHECK(crossings[0].triangle == 1);
  CHECK_NEAR(crossings[0].along, -1, 1e-6);
  CHECK_NEAR(crossings[0].facing, -1, 1e-6);
  CHECK_NEAR(crossings[1].along, 2, 1e-6);
  CHECK_NEAR(crossings[1].facing, 1, 1e-6);
}

}  // namespace bakewell
