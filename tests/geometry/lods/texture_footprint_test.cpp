#include "geometry/lods/texture_footprint.h"

#include "tests/support/lod_models.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A footprint keeps the texels of a palette that a model uses, and clears the rest") {
  const Materials palette = palette_materials();
  const auto footprints = texture_footprints(
      make_disc(2, [](double x, double) { return x > 0 ? Swatch::red : Swatch::other_white; }), palette.surfaces);
  CHECK(within_footprint(palette.images[0], footprints.at(0)).values ==
        std::vector<uint8_t>{200, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 240, 240, 240, 255});
}

TEST_CASE("A footprint holds every texel of a triangle, however its map is placed and repeated") {
  Dice dice(2);
  const auto number = [&](double reach) { return static_cast<float>(dice.between(-reach, reach)); };
  for (int round = 0; round < 200; ++round) {
    const int width = 1 + dice.below(100);
    const Thumbnail map{width, std::vector<uint8_t>(size_t{4} * width * (1 + dice.below(100)), 255)};
    const Part part{.material = 0,
                    .positions = Floats(9),
                    .uv_sets = {{number(0.3), number(0.3), number(0.3), number(0.3), number(0.3), number(0.3)}},
                    .indices = {0, 1, 2}};
    Materials materials{
        {{.image = 0, .uv_transform = {number(2), number(1), number(5), number(1), number(2), number(5)}}}};
    materials.surfaces[0].wraps = {static_cast<Wrap>(dice.below(3)), static_cast<Wrap>(dice.below(3))};
    materials.images = {
        within_footprint(map, texture_footprints({.parts = {part}, .images = {{}}}, materials.surfaces).at(0))};
    CAPTURE(round);
    for (const glm::vec3& weights : {glm::vec3(1, 0, 0), {0, 1, 0}, {0, 0, 1}, {0.3, 0.3, 0.4}})
      REQUIRE(materials.texel(part, 0, weights)[3] == 255);
  }
}

}  // namespace bakewell
