#include "geometry/lods/cards.h"

#include "geometry/lods/appearance.h"
#include "geometry/lods/chain.h"
#include "tests/support/lod_models.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Only many loose cut-outs are cards") {
  const Materials leaves = cut_out_materials([](double, double) { return true; });
  const auto card_count = [](Model model, const Materials& materials) {
    const std::vector<Part> cards = take_cards(model, materials);
    return cards.empty() ? 0 : piece_count(cards[0]);
  };
  CHECK(card_count(make_crown(200), leaves) == 200);
  CHECK(card_count(make_crown(200), {}) == 0);
  CHECK(card_count(make_crown(3), leaves) == 0);
  CHECK(card_count(make_pebbles(50), leaves) == 0);
}

TEST_CASE("A crown stays full at an eighth of its cards, and does not swell") {
  const Materials leaves = cut_out_materials([](double u, double v) { return std::hypot(u - 0.5, v - 0.5) < 0.5; });
  for (unsigned seed = 1; seed <= 3; ++seed) {
    Model crown = make_crown(800, seed);
    const ChainFacts facts = build_chain(crown, {{1, 0.5, 0.125}}, {leaves});
    CAPTURE(seed);
    CHECK(facts.has_cards);
    CHECK(facts.levels[2].triangles <= 200);
    CHECK(facts.levels[2].silhouette >= 0.8);
    const Likeness likeness =
        Appearance(shape_of(crown, crown.parts, 0), leaves, {}).likeness_of(shape_of(crown, crown.parts, 2));
    CHECK(likeness.silhouette == facts.levels[2].silhouette);
    CHECK(likeness.spill < 0.25);
  }
}

}  // namespace bakewell
