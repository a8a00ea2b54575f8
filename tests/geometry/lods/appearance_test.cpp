#include "geometry/lods/appearance.h"

#include "tests/support/lod_models.h"
#include "tests/support/testing.h"
#include "tools/sample/shapes.h"

namespace bakewell {
namespace {

Likeness likeness_between(const Model& finest, const Model& lod) {
  const Materials palette = palette_materials();
  return Appearance(shape_of(finest, finest.parts, 0), palette, {}).likeness_of(shape_of(lod, lod.parts, 0));
}

}  // namespace

TEST_CASE("A shape of half the size keeps a quarter of a silhouette, and one of twice the size spills") {
  Model model = make_boulder(16);
  add_authored_level(model, 1, [](Part& part) {
    for (float& value : part.positions) value /= 2;
  });
  const Materials solid;
  const Shape large = shape_of(model, model.parts, 0);
  const Shape small = shape_of(model, model.parts, 1);
  const Appearance outline(large, solid, {});
  CHECK(outline.likeness_of(large).silhouette == 1);
  CHECK(outline.likeness_of(large).spill == 0);
  CHECK_NEAR(outline.likeness_of(small).silhouette, 0.25, 0.02);
  CHECK(outline.likeness_of({}).silhouette == 0);
  CHECK(Appearance(small, solid, {}).likeness_of(large).spill > 1);
}

TEST_CASE("What alpha cuts away is no part of a silhouette") {
  Model card = make_crown(1);
  add_authored_level(card, 1, [](Part& part) { part.indices.resize(3); });
  const auto kept = [&](const Materials& materials) {
    return Appearance(shape_of(card, card.parts, 0), materials, {})
        .likeness_of(shape_of(card, card.parts, 1))
        .silhouette;
  };
  CHECK_NEAR(kept({}), 0.5, 0.02);
  CHECK_NEAR(kept(cut_out_materials([](double u, double v) { return u > v; })), 1, 0.02);
  CHECK_NEAR(kept(cut_out_materials([](double u, double v) { return u < v; })), 0, 0.04);
}

TEST_CASE("Paint is the share that has the wrong colour, and its patch is as wide as that") {
  const Model shield = make_disc(4, quartered);
  const Likeness same = likeness_between(shield, make_disc(2, quartered));
  CHECK(same.paint == 0);
  CHECK(same.patch_m < 0.001);
  const Likeness wrong = likeness_between(
      shield, make_disc(4, [](double x, double y) { return x > 0 && y > 0 ? Swatch::black : quartered(x, y); }));
  CHECK_NEAR(wrong.paint, 0.25, 0.02);
  CHECK(wrong.shading == 0);
  CHECK(wrong.silhouette == 1);
  // The widest square in a quarter of the disc is 0.7 m.
  CHECK_NEAR(wrong.patch_m, 0.65, 0.1);
}

TEST_CASE("Glass neither hides wrong paint nor thins it out") {
  Materials materials = palette_materials();
  materials.surfaces.push_back({.opacity = 0.1});
  const auto in_a_globe = [](Swatch swatch) {
    Model globe;
    add_ball(globe, 12, {}, glm::dvec3(3), Swatch::white);
    globe.parts[0].material = 1;
    globe.parts.push_back(make_disc(2, [=](double, double) { return swatch; }).parts[0]);
    return globe;
  };
  const Model red = in_a_globe(Swatch::red);
  const Model black = in_a_globe(Swatch::black);
  CHECK(Appearance(shape_of(red, red.parts, 0), materials, {}).likeness_of(shape_of(black, black.parts, 0)).paint == 1);
}

TEST_CASE("Another texel of the same colour is the same paint") {
  const auto plain_disc = [](Swatch swatch) { return make_disc(2, [=](double, double) { return swatch; }); };
  CHECK(likeness_between(plain_disc(Swatch::white), plain_disc(Swatch::other_white)).paint == 0);
  CHECK(likeness_between(plain_disc(Swatch::white), plain_disc(Swatch::red)).paint == 1);
}

TEST_CASE("Shading is the share whose normal is over 30 degrees off") {
  const Model shield = make_disc(2, quartered);
  const auto shading_at = [&](float slope) {
    Model tilted = shield;
    for (size_t i = 0; i < tilted.parts[0].normals.size(); i += 3) tilted.parts[0].normals[i] = slope;
    return likeness_between(shield, tilted).shading;
  };
  CHECK(shading_at(0.5F) == 0);
  CHECK(shading_at(0.7F) == 1);
}

TEST_CASE("A lost eye is found, though it is next to nothing of the paint") {
  Model blind;
  add_ball(blind, 24, {}, glm::dvec3(1), Swatch::white);
  CHECK(likeness_between(make_head(), make_head()).lost_details.empty());
  const Likeness likeness = likeness_between(make_head(), blind);
  CHECK(likeness.paint < 0.005);
  CHECK(likeness.patch_m >= 0.09);
  REQUIRE(likeness.lost_details.size() >= 2);
  for (const Sphere& lost : likeness.lost_details)
    CHECK(glm::distance(glm::abs(lost.centre), {0.3F, 0.2F, 0.96F}) < lost.radius_m);
}

TEST_CASE("A lost rod is a cut if it joined two things, and none if it only stuck out") {
  Model balls;
  for (const double y : {-1.4, 1.4}) add_ball(balls, 20, {0, y, 0}, glm::dvec3(1), Swatch::white);
  const Likeness parted = likeness_between(make_dumbbell(), balls);
  CHECK(parted.silhouette > 0.98);
  REQUIRE_FALSE(parted.cuts.empty());
  CHECK(glm::length(parted.cuts.front().centre) < 0.1);
  Model spiked = balls;
  add_ball(spiked, 6, {1.2, 1.4, 0}, {0.6, 0.03, 0.03}, Swatch::white);
  CHECK(likeness_between(spiked, balls).cuts.empty());
}

}  // namespace bakewell
