#include "geometry/characters/pieces.h"

#include "tests/support/figures.h"
#include "tests/support/models.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("A garment that is taken out of its body's file tells how many levels it was given") {
  const Model body = make_figure(Figure::body);
  Model model = body;
  add_piece(model, body, "Body_LOD1", 1);
  add_piece(model, make_figure(Figure::shirt), "Shirt_LOD0");
  add_piece(model, make_helmet(0.2), "Helmet");
  model.parts.emplace_back(Part(model.parts.back())).level = 1;
  const std::vector<GarmentPiece> garments = take_garments(model, true);
  CHECK(model.parts.size() == 2);
  REQUIRE(garments.size() == 2);
  CHECK(std::tuple(garments[0].name, garments[0].own_levels, garments[0].repeats) == std::tuple("Helmet", 1, true));
  CHECK(std::tuple(garments[1].name, garments[1].own_levels, garments[1].repeats) == std::tuple("Shirt", 1, false));
}

}  // namespace bakewell
