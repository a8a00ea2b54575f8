#include "geometry/levels/impostor.h"

#include "geometry/levels/raster.h"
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
  const Looks colours{{{.image = 0, .cutoff = 0.5}}, {atlas.colour}};
  const Looks normals{colours.surfaces, {atlas.normals}};
  const Shape solid = shape_of(figure, figure.parts, 0);
  const Shape flat = shape_of(cards, cards.parts, 0);
  const View view({0, 0, 1}, {0, 1, 0}, bounds_of(solid).centre(), 2, 200);
  const std::vector<Fragment> real = render(solid, view);
  const std::vector<Fragment> pictured = render(flat, view, colours);
  int either = 0;
  int both = 0;
  double agreement = 0;
  for (size_t pixel = 0; pixel < real.size(); ++pixel) {
    const Fragment& card = pictured[pixel];
    either += real[pixel].placed != nullptr || card.placed != nullptr ? 1 : 0;
    if (real[pixel].placed == nullptr || card.placed == nullptr) continue;
    ++both;
    const auto colour = colours.texel(cards.parts[0], card.first, card.weights);
    REQUIRE(colour[0] == 255);
    REQUIRE(std::abs(colour[1] - 137) <= 1);
    const auto texel = normals.texel(cards.parts[0], card.first, card.weights);
    const Part& part = figure.parts[0];
    agreement += glm::dot(glm::dvec3(texel[0], texel[1], texel[2]) / 127.5 - 1.0,
                          vector_at(part.normals, part.indices[real[pixel].first]));
  }
  CHECK(both > 0.9 * either);
  CHECK(agreement > 0.9 * both);
}

}  // namespace bakewell
