#include "geometry/cells/proxy.h"

#include "tests/support/testing.h"

namespace bakewell {
namespace {

constexpr Rgb grass_green{10, 200, 10};

FarMesh upright_triangle(double size_m, Rgb colour) {
  const auto size = static_cast<float>(size_m);
  return {{{0, 0, 0, size, 0, 0, 0, size, 0}, {0, 1, 2}}, {colour}, size_m};
}

}  // namespace

TEST_CASE("A lane that is narrower than a texel still tints it, and stays in its place in a group's picture") {
  GroundPainter painter({{100, 0}, {200, 100}}, 50, grass_green);
  painter.paint(FarMesh{{{0, 0, 0, 0.7F, 0, 0, 0, 0, 500, 0.7F, 0, 500}, {0, 1, 2, 1, 3, 2}}, {Rgb{}, Rgb{}}},
                {140, -100, 0});
  const GroundPicture picture = painter.picture();
  CHECK(picture.at(19, 25) == grass_green);
  CHECK_NEAR(picture.at(20, 25)[1], 200 * std::sqrt(2.0 / 3), 1);

  const Box group{{0, 0}, {400, 400}};
  GroundPicture whole = plain_picture(group, 100, {0, 0, 255});
  whole.paste(picture.part_of(group, 100));
  CHECK(whole.at(24, 10) == Rgb{0, 0, 255});
  CHECK(whole.at(25, 10) == grass_green);
  CHECK(whole.at(35, 10)[1] < 190);
  CHECK(whole.at(49, 24) == grass_green);
  CHECK(whole.at(49, 25) == Rgb{0, 0, 255});
}

TEST_CASE("Each standing triangle of a proxy wears its own colour from the one texture") {
  Proxy proxy{.picture = plain_picture({{0, 0}, {100, 100}}, 56, grass_green)};
  const int count = GENERATE(3, 250);
  for (int k = 0; k < count; ++k) proxy.props.push_back(upright_triangle(2, {static_cast<uint8_t>(k), 50, 90}));
  const BakedProxy baked = bake_proxy(proxy, {});
  REQUIRE(baked.part.triangle_count() == proxy.props.size());
  CHECK(baked.texture.width == 64);
  CHECK(baked.texture.at({0.5, 0.5})[1] == 200);
  // Its two rows of swatches have room for 128.
  const int most_off = count > 128 ? 1 : 0;
  for (int k = 0; k < count; ++k) {
    const float* uv = &baked.part.uv_sets[0][6 * static_cast<size_t>(k)];
    CHECK(std::abs(baked.texture.at({uv[0], uv[1]})[0] - k) <= most_off);
  }
}

}  // namespace bakewell
