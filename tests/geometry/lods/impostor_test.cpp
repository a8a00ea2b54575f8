#include "geometry/lods/impostor.h"

#include "geometry/raster/rasteriser.h"
#include "tests/support/testing.h"
#include "tools/sample/shapes.h"

namespace bakewell {

TEST_CASE("An impostor seen from the front shows the model's outline, colour and normals") {
  const Model figure = make_figure(Figure::body);
  const ImpostorAtlas atlas = render_impostor(figure, {{{.colour = {1, 0.25, 0, 1}}}});
  Model cards{.nodes = {{"Cards"}}, .parts = {impostor_cards(figure)}};
  cards.parts[0].material = 0;
  // Only the card that faces the front.
  cards.parts[0].indices.resize(6);
  const Materials colours{{{.image = 0, .cutoff = 0.5}}, {atlas.colour}};
  const Materials normals{colours.surfaces, {atlas.normals}};
  const Shape solid = shape_of(figure, figure.parts, 0);
  const Shape flat = shape_of(cards, cards.parts, 0);
  const View view = View::around(bounds_of(solid).centre(), {0, 0, 1}, {0, 1, 0}, 2, 200);
  const Materials plain;
  Rasteriser real(view, plain, BackFaces::as_in_a_game);
  real.draw(solid);
  Rasteriser pictured(view, colours, BackFaces::as_in_a_game);
  pictured.draw(flat);
  int either = 0;
  int both = 0;
  double agreement = 0;
  for (size_t pixel = 0; pixel < real.nearness().size(); ++pixel) {
    const Fragment* card = pictured.at(pixel);
    either += real.at(pixel) != nullptr || card != nullptr ? 1 : 0;
    if (real.at(pixel) == nullptr || card == nullptr) continue;
    ++both;
    const auto colour = colours.texel(cards.parts[0], card->first, card->weights());
    REQUIRE(colour[0] == 255);
    REQUIRE(std::abs(colour[1] - 137) <= 1);
    const auto texel = normals.texel(cards.parts[0], card->first, card->weights());
    agreement += glm::dot(glm::vec3(texel[0], texel[1], texel[2]) / 127.5F - 1.0F, normal_at(solid, *real.at(pixel)));
  }
  CHECK(both > 0.9 * either);
  CHECK(agreement > 0.9 * both);
}

}  // namespace bakewell
