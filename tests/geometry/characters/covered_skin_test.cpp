#include "geometry/characters/covered_skin.h"

#include "tests/support/figures.h"
#include "tests/support/models.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Skin through a lower level is found with its depth, and lifting covers it") {
  const Model body = make_figure(Figure::body);
  const Model shirt = make_figure(Figure::shirt);
  const auto tree_of = [&](const std::vector<Part>& parts) { return Bvh(front_faces_of(shape_of(shirt, parts, 0))); };
  SampledSkin skin({shape_of(body, body.parts, 0)}, 5000);
  const CoveredSkin cover(skin, tree_of(shirt.parts), 5000);
  CHECK_NONE(cover.pokes(0, tree_of(shirt.parts)));

  // The shirt stands 15 mm off the body. Its left forearm now sinks 10 mm into it.
  std::vector<Part> level = dented(shirt, -0.025, [](const glm::dvec3& at) { return at.x > 0.4 && at.x < 0.55; }).parts;
  const std::vector<Poke> pokes = cover.pokes(0, tree_of(level));
  CHECK(cover.share_of(pokes.size()) > 0.02);
  for (const Poke& poke : pokes) {
    CHECK_NEAR(poke.place.x, 0.475, 0.1);
    CHECK(poke.depth_m < 0.012);
  }

  cover.lift(0, shirt, level);
  CHECK_NONE(cover.pokes(0, tree_of(level)));
}

TEST_CASE("Skin that was through the cloth at level 0 is not blamed on a lower level") {
  const Model body = make_figure(Figure::body);
  Model shirt = make_figure(Figure::shirt);
  swell(shirt.parts[0], -0.025);
  const Bvh cloth(front_faces_of(shape_of(shirt, shirt.parts, 0)));
  SampledSkin skin({shape_of(body, body.parts, 0)}, 5000);
  const CoveredSkin cover(skin, cloth, 5000);
  CHECK(cover.sunken().size() > 1000);
  CHECK_NONE(cover.pokes(0, cloth));
}

}  // namespace bakewell
