#include "geometry/characters/outfit_fit.h"

#include "tests/support/figures.h"
#include "tests/support/models.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

Fit tried_on(const Model& outfit, const std::vector<Stance>& stances = {},
             const Model& body = make_figure(Figure::body)) {
  FittedBody fitted(body, stances);
  return fit_outfit(fitted, Garment(outfit), {0}, "");
}

double worst_share(const Fit& fit) {
  double share = 0;
  for (const Penetration& found : fit.penetrations) share = std::max(share, found.share);
  return share;
}

std::vector<Stance> bent_elbow() {
  const Model body = make_figure(Figure::body);
  const Anatomy anatomy = anatomy_of(body);
  StancePicker picker(anatomy);
  picker.add_clip("Bend", body, make_bend(body, {"forearm_l"}, -80));
  return picker.pick(4);
}

}  // namespace

TEST_CASE("A hole in the cloth at level 0 is found, and a cuff that is tucked in is not") {
  const Model shirt = make_figure(Figure::shirt);
  CHECK(worst_share(tried_on(shirt)) == 0);
  const auto is_on_chest = [](const glm::dvec3& at) { return glm::distance(at, glm::dvec3(0, 1.2, 0.17)) < 0.12; };
  const Penetration hole = tried_on(dented(shirt, -0.025, is_on_chest)).penetrations.at(0);
  CHECK_NEAR(hole.area_m2, 0.035, 0.015);
  CHECK_NEAR(hole.depth_m, 0.01, 0.002);
  for (const auto& [x, y, z] : hole.places) CHECK(glm::distance(glm::dvec3(x, y, z), glm::dvec3(0, 1.2, 0.17)) < 0.15);

  const Model short_sleeved = cut_to(shirt, "Shirt", [](const glm::dvec3& at) { return std::abs(at.x) < 0.55; });
  CHECK(worst_share(
            tried_on(dented(short_sleeved, -0.025, [](const glm::dvec3& at) { return std::abs(at.x) > 0.47; }))) == 0);
}

TEST_CASE("A garment that is buried is found, whether it is skinned or hangs on a bone, and an eye is not") {
  Model shirt = make_figure(Figure::shirt);
  swell(shirt.parts[0], -0.025);
  CHECK(worst_share(tried_on(shirt)) > 0.9);
  CHECK(worst_share(tried_on(make_helmet(0.16))) == 0);
  CHECK(worst_share(tried_on(make_helmet(0.08))) > 0.9);
  Model eye = make_helmet(0.02);
  eye.nodes.back().local.translation[2] = 0.07;
  CHECK(worst_share(tried_on(eye)) == 0);
}

TEST_CASE("A sleeve that is sunk far beyond its cuff is found, and so is a shirt at any shift") {
  const Model shirt = make_figure(Figure::shirt);
  const Model short_sleeved = cut_to(shirt, "Shirt", [](const glm::dvec3& at) { return std::abs(at.x) < 0.7; });
  CHECK(worst_share(tried_on(dented(short_sleeved, -0.025, [](const glm::dvec3& at) { return at.x > 0.35; }))) > 0.05);
  for (const double shift_m : {0.022, 0.03, 0.04, 0.06}) {
    Model shifted = cut_to(shirt, "Shirt", [](const glm::dvec3& at) { return at.y > 1 && std::abs(at.x) < 0.7; });
    transform_part(shifted.parts[0], Pose{{0, 0, shift_m}}.matrix());
    CHECK(worst_share(tried_on(shifted)) > 0.1);
  }
}

TEST_CASE("A small garment that is buried is found, and so is one that is inside out") {
  Model shirt = make_figure(Figure::shirt);
  swell(shirt.parts[0], -0.022);
  CHECK(worst_share(tried_on(cut_to(shirt, "Band", [](const glm::dvec3& at) { return at.x > 0.5 && at.x < 0.55; }))) >
        0.8);
  std::reverse(shirt.parts[0].indices.begin(), shirt.parts[0].indices.end());
  CHECK(worst_share(tried_on(shirt)) > 0.9);
}

TEST_CASE("An outfit whose bones are right and whose vertices are elsewhere is adrift") {
  const auto adrift_m = [](const Pose& move) {
    Model shirt = make_figure(Figure::shirt);
    transform_part(shirt.parts[0], move.matrix());
    return tried_on(shirt).adrift_m;
  };
  CHECK(adrift_m({{0, 0, 0.1}}) == 0);
  CHECK_NEAR(adrift_m({{0, 0, 3}}), 2.67, 0.01);
  CHECK(adrift_m({.scale = glm::dvec3(100)}) > 50);
  CHECK(adrift_m({.scale = glm::dvec3(0.01)}) > 0.5);
}

TEST_CASE("A sleeve that lacks the forearm's weights is found only in a pose") {
  Model shirt = make_figure(Figure::shirt);
  CHECK(worst_share(tried_on(shirt, bent_elbow())) < 0.005);
  const auto upper = static_cast<uint32_t>(node_named(shirt, "upperarm_l"));
  std::replace_if(
      shirt.parts[0].joints.begin(), shirt.parts[0].joints.end(),
      [&](uint32_t joint) { return joint == upper + 1 || joint == upper + 2; }, upper);
  CHECK(worst_share(tried_on(shirt)) == 0);
  const Penetration found = tried_on(shirt, bent_elbow()).penetrations.at(0);
  CHECK(found.stance == 0U);
  CHECK(found.share > 0.08);
  for (const auto& place : found.places) CHECK(place[1] < 1.45);
}

TEST_CASE("An outfit that was bound in another pose is judged where it is worn") {
  const auto is_on_sleeve = [](const glm::dvec3& at) { return at.x > 0.4 && at.x < 0.6; };
  CHECK(worst_share(tried_on(rebound(make_figure(Figure::shirt), "upperarm_l", -45))) < 0.005);
  CHECK(worst_share(tried_on(rebound(dented(make_figure(Figure::shirt), -0.025, is_on_sleeve), "upperarm_l", -45))) >
        0.03);
}

TEST_CASE("Another version of a body's piece replaces it, but a garment that has sunk into it does not") {
  const auto is_left_arm = [](const glm::dvec3& at) { return at.x > 0.2; };
  const Model arm = cut_to(make_figure(Figure::body), "Arm", is_left_arm);
  Model body = cut_to(make_figure(Figure::body), "Body", std::not_fn(is_left_arm));
  add_piece(body, arm, "Arm");
  Model thinner = dented(arm, -0.01, is_left_arm);
  thinner.nodes.back().name = "Robot_Arm";
  CHECK(tried_on(thinner, {}, body).replaced == Names{"Arm"});
  CHECK(worst_share(tried_on(thinner, {}, body)) == 0);
  thinner.nodes.back().name = "Sleeve";
  CHECK_NONE(tried_on(thinner, {}, body).replaced);
  CHECK(worst_share(tried_on(thinner, {}, body)) > 0.9);
}

}  // namespace bakewell
