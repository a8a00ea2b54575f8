#include "geometry/characters/anatomy.h"

#include "core/groups.h"
#include "tests/support/figures.h"
#include "tests/support/models.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("An anatomy has each piece's surface by bone, and a rigid one's on the bone above it") {
  Model model = make_figure(Figure::body);
  add_piece(model, make_helmet(0.2), "Helmet");
  const Anatomy anatomy = anatomy_of(model);
  REQUIRE(anatomy.pieces.size() == 2);
  const Coverage& helmet = anatomy.pieces[1].coverage;
  CHECK(keys_of(helmet.by_bone) == std::vector{node_named(model, "head")});
  CHECK_NEAR(helmet.area_m2(), 4 * pi * 0.04, 0.01);
  CHECK_NEAR(helmet.by_bone.begin()->second.height_m, 1.625, 0.001);
  CHECK(spans_skeleton(anatomy.pieces[0].coverage, anatomy.skeleton));
  CHECK_NONE(anatomy_of(make_boulder(6)).skeleton);
}

TEST_CASE("The garments among a file's nodes are told from its body with no help from their names") {
  const Model body = make_figure(Figure::body);
  Model model = cut_to(body, "c", [](const glm::dvec3& at) { return at.x < 0.5; });
  add_piece(model, cut_to(body, "", [](const glm::dvec3& at) { return at.x >= 0.5; }), "d");
  add_piece(model, make_figure(Figure::shirt), "a");
  add_piece(model, make_helmet(0.2), "b");
  CHECK(garment_pieces(anatomy_of(model)) == Names{"a", "b"});
}

}  // namespace bakewell
