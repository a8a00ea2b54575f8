#include "geometry/levels/cards.h"

#include "geometry/levels/chain.h"
#include "geometry/levels/silhouette.h"
#include "tests/support/level_models.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("Only many loose cut-outs are cards") {
  const Looks leaves = cut_out_looks([](double, double) { return true; });
  const auto card_count = [](Model model, const Looks& looks) {
    const std::vector<Part> cards = take_cards(model, looks);
    return cards.empty() ? 0 : piece_count(cards[0]);
  };
  CHECK(card_count(make_crown(200), leaves) == 200);
  CHECK(card_count(make_crown(200), {}) == 0);
  CHECK(card_count(make_crown(3), leaves) == 0);
  CHECK(card_count(make_pebbles(50), leaves) == 0);
}

TEST_CASE("A crown stays full at an eighth of its cards, and does not swell") {
  const Looks leaves = cut_out_looks([](double u, double v) { return std::hypot(u - 0.5, v - 0.5) < 0.5; });
  for (unsigned seed = 1; seed <= 3; ++seed) {
    Model crown = make_crown(800, seed);
    const ChainFacts facts = build_chain(crown, {{1, 0.5, 0.125}}, leaves);
    CAPTURE(seed);
    CHECK(facts.has_cards);
    CHECK(facts.levels[2].triangles <= 200);
    CHECK(facts.levels[2].silhouette >= 0.8);
    const Overlap overlap =
        Silhouette(shape_of(crown, crown.parts, 0), leaves).cover_by(shape_of(crown, crown.parts, 2));
    CHECK(overlap.kept == facts.levels[2].silhouette);
    CHECK(overlap.spill < 0.25);
  }
}

}  // namespace bakewell
