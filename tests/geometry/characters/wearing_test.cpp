#include "geometry/characters/wearing.h"

#include "tests/support/figures.h"
#include "tests/support/models.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

Binding binding_of(const Model& outfit, const Model& body = make_figure(Figure::body)) {
  return measure_binding(Garment(outfit), skeleton_of(body), Bvh(triangles_of(shape_of(body, body.parts, 0))));
}

std::vector<MovedBone> faults_of(const Model& outfit) {
  return binding_of(outfit).faults(usual_drift_m, usual_turn_deg);
}

}  // namespace

TEST_CASE("An outfit that was bound in another pose lands on the body, and is no fault") {
  const Model shirt = make_figure(Figure::shirt);
  CHECK_NONE(binding_of(shirt).moved);
  for (const double angle_deg : {-45.0, -10.0, 3.0, 30.0}) {
    const Model posed = rebound(shirt, "upperarm_l", angle_deg);
    CHECK(binding_of(posed).moved.size() == 3);
    CHECK_NONE(faults_of(posed));
  }
}

TEST_CASE("Bones that were turned without their vertices are a fault") {
  const Model shirt = make_figure(Figure::shirt);
  for (const char* bone : {"upperarm_l", "finger_l"}) {
    Model turned = rebound(shirt, bone, 30);
    turned.parts = shirt.parts;
    CHECK(faults_of(turned).at(0).name == bone);
    CHECK_NEAR(faults_of(turned).at(0).turn_deg, 30, 0.01);
  }
}

TEST_CASE("An outfit for other proportions is torn, even though the bones carry it nearer") {
  const Binding binding = binding_of(enlarged(make_figure(Figure::shirt), 1.1));
  CHECK(binding.lands_on_body);
  CHECK_FALSE(binding.faults(usual_drift_m, usual_turn_deg).empty());
}

TEST_CASE("Bones with a scale of 0.01 make an outfit a hundred times as large on the body") {
  const Binding binding = binding_of(in_centimetres(make_figure(Figure::shirt)));
  CHECK_NEAR(binding.faults(usual_drift_m, usual_turn_deg).at(0).scale, 100, 0.01);
  CHECK(binding.worn_size_m > 50);
  CHECK_NONE(binding_of(in_centimetres(make_figure(Figure::shirt)), in_centimetres(make_figure(Figure::body))).moved);
}

TEST_CASE("The bind pose of a bone that carries none of an outfit does not matter") {
  Model sleeve = cut_to(make_figure(Figure::shirt), "Sleeve", [](const glm::dvec3& at) { return at.x > 0.3; });
  sleeve.skins[0].inverse_binds[0][13] += 1;
  CHECK_NONE(binding_of(sleeve).moved);
}

TEST_CASE("A rigid outfit follows the bone that it hangs on, which the body must have") {
  CHECK(binding_of(make_helmet(0.2)).is_attached);
  CHECK_NONE(binding_of(make_helmet(0.2)).absent_carriers);
  CHECK(binding_of(make_helmet(0.2, "tail")).absent_carriers == Names{"tail"});
  Model unskinned = make_helmet(0.2);
  unskinned.skins.clear();
  CHECK(binding_of(unskinned).is_attached);
  unskinned.nodes.back().parent = -1;
  CHECK_FALSE(binding_of(unskinned).is_attached);
}

}  // namespace bakewell
