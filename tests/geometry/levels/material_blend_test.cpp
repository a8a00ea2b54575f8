#include "geometry/levels/material_blend.h"

#include "tests/support/level_models.h"
#include "tests/support/testing.h"
#include "tools/sample/shapes.h"

namespace bakewell {

TEST_CASE("Across the borders of materials, each triangle wears the one under its middle") {
  const Model rock = make_chequered_boulder(24);
  const MaterialBlend blend(rock);
  REQUIRE(blend.has_borders());
  const std::vector<Part> parts = blend.reduced(150);
  REQUIRE(parts.size() == 3);
  const TriangleTree all(triangles_of(shape_of(rock, rock.parts, 0)));
  size_t triangles = 0;
  for (const Part& part : parts) {
    CHECK_NONE(part.uv_sets);
    const Part& source = rock.parts[part.material];
    const TriangleTree own(triangles_of({{&source, source.positions}}));
    for (const auto& [a, b, c] : triangles_of({{&part, part.positions}})) {
      ++triangles;
      const glm::vec3 middle = (a + b + c) / 3.0F;
      // The search stops at any that is within a hundredth of an edge.
      CHECK_NEAR(std::sqrt(own.nearest(middle).squared_distance), std::sqrt(all.nearest(middle).squared_distance),
                 0.01 * glm::distance(a, b));
    }
  }
  CHECK(triangles <= 150);
  CHECK(triangles >= 135);
}

TEST_CASE("Parts on different nodes, or with different streams, are not joined") {
  Model rock = make_chequered_boulder(8);
  rock.parts.resize(2);
  Model apart = rock;
  apart.nodes.push_back({"Other"});
  apart.parts[1].node = 1;
  CHECK_FALSE(MaterialBlend(apart).has_borders());
  rock.parts[1].colours.assign(4 * rock.parts[1].vertex_count(), 1);
  CHECK_FALSE(MaterialBlend(rock).has_borders());
}

}  // namespace bakewell
