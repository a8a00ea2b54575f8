#include "geometry/levels/silhouette.h"

#include "tests/support/level_models.h"
#include "tests/support/testing.h"
#include "tools/sample/shapes.h"

namespace bakewell {

TEST_CASE("A shape of half the size keeps a quarter of a silhouette, and one of twice the size spills") {
  Model model = make_boulder(16);
  add_authored_level(model, 1, [](Part& part) {
    for (float& value : part.positions) value /= 2;
  });
  const Looks solid;
  const Shape large = shape_of(model, model.parts, 0);
  const Shape small = shape_of(model, model.parts, 1);
  const Silhouette outline(large, solid);
  CHECK(outline.cover_by(large).kept == 1);
  CHECK(outline.cover_by(large).spill == 0);
  CHECK_NEAR(outline.cover_by(small).kept, 0.25, 0.01);
  CHECK(outline.cover_by({}).kept == 0);
  CHECK(Silhouette(small, solid).cover_by(large).spill > 1);
}

TEST_CASE("What alpha cuts away is no part of a silhouette") {
  Model card = make_crown(1);
  add_authored_level(card, 1, [](Part& part) { part.indices.resize(3); });
  const auto kept = [&](const Looks& looks) {
    return Silhouette(shape_of(card, card.parts, 0), looks).cover_by(shape_of(card, card.parts, 1)).kept;
  };
  CHECK_NEAR(kept({}), 0.5, 0.02);
  CHECK_NEAR(kept(cut_out_looks([](double u, double v) { return u > v; })), 1, 0.02);
  CHECK_NEAR(kept(cut_out_looks([](double u, double v) { return u < v; })), 0, 0.04);
}

}  // namespace bakewell
