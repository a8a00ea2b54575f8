#include "geometry/lods/outfit_fit.h"

#include "tests/support/lod_models.h"
#include "tests/support/testing.h"
#include "tools/sample/shapes.h"

namespace bakewell {

TEST_CASE("Skin through cloth is found with its depth and its bone, and lifting covers it") {
  const Model body = make_figure(Figure::body);
  const Shape skin = shape_of(body, body.parts, 0);
  const Model shirt = make_figure(Figure::shirt);
  const CoveredSkin covered(body, shape_of(shirt, shirt.parts, 0), 5000);
  CHECK_NONE(covered.penetration(skin, shape_of(shirt, shirt.parts, 0)).places);

  // The shirt stands 15 mm off the body. Its left forearm now sinks 10 mm into it.
  std::vector<Part> level = shirt.parts;
  Part& cloth = level[0];
  for (size_t i = 0; i < cloth.positions.size(); ++i) {
    const float x = shirt.parts[0].positions[i - i % 3];
    if (x > 0.4F && x < 0.55F) cloth.positions[i] -= 0.025F * cloth.normals[i];
  }
  const Penetration found = covered.penetration(skin, shape_of(shirt, level, 0));
  CHECK(found.share > 0.02);
  CHECK(found.bone == "forearm_l");
  CHECK_NEAR(found.depth_m, 0.01, 0.002);
  for (const auto& place : found.places) CHECK_NEAR(place[0], 0.475, 0.1);

  covered.lift(skin, shirt, level);
  CHECK_NONE(covered.penetration(skin, shape_of(shirt, level, 0)).places);
}

TEST_CASE("Skin that was through the cloth at level 0 is not blamed on a lower level") {
  const Model body = make_figure(Figure::body);
  Model shirt = make_figure(Figure::shirt);
  swell(shirt.parts[0], -0.025);
  const Shape cloth = shape_of(shirt, shirt.parts, 0);
  CHECK_NONE(CoveredSkin(body, cloth, 5000).penetration(shape_of(body, body.parts, 0), cloth).places);
}

}  // namespace bakewell
