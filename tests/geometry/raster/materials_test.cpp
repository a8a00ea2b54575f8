#include "geometry/raster/materials.h"

#include "tests/support/lod_models.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A colour is its map's, times its material's and its vertices' as light") {
  Part part{.material = 0, .positions = Floats(9), .uv_sets = {{0.1F, 0, 0.4F, 0, 0.4F, 0}}, .indices = {0, 1, 2}};
  Materials materials = palette_materials();
  CHECK(materials.colour_at(part, 0, {1, 0, 0}) == glm::vec3(200, 0, 0));
  materials.surfaces[0].uv_transform[2] = -0.75;
  CHECK(materials.colour_at(part, 0, {1, 0, 0}) == glm::vec3(240));
  materials.surfaces[0].colour = {0.5, 1, 1, 1};
  part.colours.assign(12, 0.5F);
  // A quarter of the light is 137 of 255, and half of it is 188.
  CHECK_NEAR(materials.colour_at(part, 0, {1, 0, 0}).x, 240 * 137 / 255.0, 1.5);
  CHECK_NEAR(materials.colour_at(part, 0, {1, 0, 0}).y, 240 * 188 / 255.0, 1.5);
}

TEST_CASE("Beyond its edge a map repeats, is clamped or is mirrored") {
  const Part part{
      .material = 0, .positions = Floats(9), .uv_sets = {{1.3F, 0, 1.3F, 0, 1.3F, 0}}, .indices = {0, 1, 2}};
  Materials materials{{{.image = 0}}, {{4, {0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0}}}};
  for (const auto& [wrap, texel] : {std::pair(Wrap::repeat, 1), {Wrap::clamp, 3}, {Wrap::mirror, 2}}) {
    materials.surfaces[0].wraps[0] = wrap;
    CHECK(materials.texel(part, 0, {1, 0, 0})[0] == texel);
  }
}

}  // namespace bakewell
