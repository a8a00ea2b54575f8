#include "geometry/raster/rasteriser.h"

#include "geometry/raster/scanlines.h"
#include "tests/support/lod_models.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

constexpr size_t middle_pixel = 4 * 9 + 4;

/// A triangle round the Z axis that faces +Z.
Part triangle_at(float z) { return {.material = 0, .positions = {-1, -1, z, 1, -1, z, 0, 1, z}, .indices = {0, 1, 2}}; }

View view_from(double z) { return View::around({}, {0, 0, z}, {0, 1, 0}, 2, 9); }

}  // namespace

TEST_CASE("Triangles that share edges cover each pixel once") {
  constexpr int side = 20;
  Dice dice(3);
  for (int round = 0; round < 50; ++round) {
    // On a pixel's centre every other time.
    const glm::dvec3 place{dice.between(1, 19), dice.between(1, 19), 0};
    const glm::vec3 hub(round % 2 == 0 ? place : glm::floor(place) + 0.5);
    const std::array<glm::vec3, 4> corners{{{-3, -2, 0}, {24, -1, 0}, {22, 25, 0}, {-1, 21, 0}}};
    std::vector<int> counts(size_t{side} * side);
    for (size_t k = 0; k < 4; ++k) {
      for_each_run({hub, corners[k], corners[(k + 1) % 4]}, side, side, [&](int y, int first_x, int end_x) {
        for (int x = first_x; x < end_x; ++x) ++counts[y * side + x];
      });
    }
    CAPTURE(round);
    REQUIRE(std::count(counts.begin(), counts.end(), 1) == side * side);
  }
}

TEST_CASE("A sheet of large and small triangles has no gap") {
  const Model disc = make_disc(12, quartered);
  const Materials plain;
  for (const int side : {16, 49, 100, 256}) {
    Rasteriser drawn(View::around({}, {0, 0, 1}, {0, 1, 0}, 1.2, side), plain, BackFaces::as_in_a_game);
    drawn.draw(shape_of(disc, disc.parts, 0));
    CAPTURE(side);
    CHECK(std::count(drawn.nearness().begin(), drawn.nearness().end(), Rasteriser::nothing) == 0);
  }
}

TEST_CASE("The nearest surface shows, and of two at one place the first") {
  const Materials plain;
  Rasteriser drawn(view_from(1), plain, BackFaces::drawn);
  uint32_t item = 0;
  for (const float z : {0.0F, 0.5F, 0.5F, -1.0F})
    drawn.draw(item++, triangle_at(z), triangle_at(z).positions, glm::mat4(1));
  REQUIRE(drawn.at(middle_pixel) != nullptr);
  CHECK(drawn.at(middle_pixel)->item == 1);
  CHECK_NEAR(drawn.at(middle_pixel)->weights().z, 0.5, 1e-5);
  CHECK(drawn.at(0) == nullptr);
}

TEST_CASE("A back face is drawn as a game draws it") {
  const Part part = triangle_at(0);
  const auto shows = [&](double from_z, bool is_double_sided, bool is_mirrored) {
    const Materials materials{{{.is_double_sided = is_double_sided}}};
    Rasteriser drawn(view_from(from_z), materials, BackFaces::as_in_a_game);
    drawn.draw({{&part, part.positions, {}, is_mirrored}});
    return drawn.at(middle_pixel) != nullptr;
  };
  CHECK(shows(1, false, false));
  CHECK_FALSE(shows(-1, false, false));
  CHECK(shows(-1, true, false));
  CHECK(shows(-1, false, true));
}

TEST_CASE("Glass hides nothing, and shows where nothing else does") {
  const Part solid = triangle_at(0);
  Part glass = triangle_at(0.5F);
  glass.material = 1;
  const auto item_seen = [](const Shape& shape, double opacity) {
    const Materials materials{{{}, {.opacity = opacity}}};
    Rasteriser drawn(view_from(1), materials, BackFaces::as_in_a_game);
    drawn.draw(shape);
    REQUIRE(drawn.at(middle_pixel) != nullptr);
    return drawn.at(middle_pixel)->item;
  };
  CHECK(item_seen({{&glass, glass.positions}, {&solid, solid.positions}}, 0.2) == 1);
  CHECK(item_seen({{&glass, glass.positions}, {&solid, solid.positions}}, 0.8) == 0);
  CHECK(item_seen({{&glass, glass.positions}}, 0.2) == 0);
}

TEST_CASE("In perspective a pixel's weights give the place that it sees, though the triangle passes behind the eye") {
  const Part floor{.positions = {-50, 0, 20, 50, 0, 20, 0, 0, -80}, .indices = {0, 1, 2}};
  const View view({0, 2, 0}, {0, -1, -2}, {0, 1, 0}, 10, true, 9, 9);
  const Materials plain;
  Rasteriser drawn(view, plain, BackFaces::drawn);
  drawn.draw({{&floor, floor.positions}});
  REQUIRE(drawn.at(middle_pixel) != nullptr);
  const glm::vec3 place = interpolated(floor.positions, 3, floor, 0, drawn.at(middle_pixel)->weights());
  CHECK_NEAR(place.x, 0, 0.01);
  CHECK_NEAR(place.z, -4, 0.01);
}

}  // namespace bakewell
