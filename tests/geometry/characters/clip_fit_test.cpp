#include "geometry/characters/clip_fit.h"

#include "tests/support/figures.h"
#include "tests/support/models.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

ClipFit played_on_figure(const Model& rig, bool has_translations) {
  Animation clip = make_bend(rig, {"hips", "spine", "forearm_l", "tail"}, 20);
  if (has_translations) bake_translations(rig, clip);
  return fit_clip(rig_of(clip_file(rig, clip), clip), anatomy_of(make_figure(Figure::body)));
}

}  // namespace

TEST_CASE("A clip fits its own rig, in whatever pose that was saved") {
  for (const bool has_translations : {false, true}) {
    CHECK(played_on_figure(make_figure(Figure::body), has_translations).is_sound(0.1));
    CHECK(played_on_figure(rebound(make_figure(Figure::body), "upperarm_l", 70), has_translations).is_sound(0.1));
    CHECK(played_on_figure(enlarged(make_figure(Figure::body), 1.05), has_translations).is_sound(0.1));
  }
}

TEST_CASE("A clip for another size mangles the body only if it has translations") {
  const Model rat = enlarged(make_figure(Figure::body), 0.4);
  CHECK_NEAR(played_on_figure(rat, true).played_scale, 0.4, 1e-6);
  CHECK(played_on_figure(rat, true).is_harmful(0.1));
  CHECK_FALSE(played_on_figure(rat, false).is_sound(0.1));
  CHECK_FALSE(played_on_figure(rat, false).is_harmful(0.1));
}

TEST_CASE("Other proportions are found in a clip's tracks, though its file rests as the body does") {
  const Model body = make_figure(Figure::body);
  Model rat = body;
  rat.nodes[node_named(rat, "forearm_l")].local.translation[0] *= 0.5;
  Animation clip = make_bend(body, {"spine"}, 20);
  bake_translations(rat, clip);
  const ClipFit fit = fit_clip(rig_of(body, clip), anatomy_of(body));
  CHECK(fit.is_harmful(0.1));
  CHECK(fit.played_scale == 1);
  CHECK_NEAR(fit.limbs.at(0).played_m, 0.125, 1e-6);

  Model shrugging = body;
  shrugging.nodes[node_named(body, "upperarm_l")].local.translation[1] += 0.08;
  Animation shrug;
  bake_translations(shrugging, shrug);
  CHECK(fit_clip(rig_of(body, shrug), anatomy_of(body)).is_sound(0.1));
}

TEST_CASE("A clip in centimetres is sound only while it has no translations") {
  const Model rig = in_centimetres(make_figure(Figure::body));
  CHECK(played_on_figure(rig, false).is_sound(0.1));
  CHECK_NEAR(played_on_figure(rig, true).played_scale, 100, 1e-3);
  Animation clip = make_bend(rig, {"spine"}, 20);
  clip.channels.push_back({node_named(rig, "hips"),
                           Channel::Target::translation,
                           Channel::Interpolation::linear,
                           {0, 1},
                           {0, 90, 0, 0, 90, 100}});
  CHECK_NEAR(fit_clip(rig_of(rig, clip), anatomy_of(make_figure(Figure::body))).travel_scale, 100, 1e-3);
}

TEST_CASE("A clip's one long limb, its absent bone and its other axes are each found") {
  Model rig = make_figure(Figure::body);
  SECTION("a limb") {
    rig.nodes[node_named(rig, "finger_r")].local.translation[0] *= 1.5;
    const ClipFit fit = played_on_figure(rig, true);
    CHECK(fit.limbs.at(0).bone == "finger_r");
    CHECK(fit.is_harmful(0.1));
    CHECK(fit.is_sound(0.6));
  }
  SECTION("a bone") {
    rig.nodes[node_named(rig, "leg_l")].name = "tail";
    rig.nodes[node_named(rig, "leg_r")].name = "still";
    CHECK(played_on_figure(rig, true).absent == Names{"tail"});
    CHECK_FALSE(played_on_figure(rig, true).is_harmful(0.1));
  }
  SECTION("a still pose of another rig, which shares only its root") {
    for (size_t node = 1; node < rig.nodes.size(); ++node) rig.nodes[node].name.insert(0, "DEF-");
    Animation pose;
    bake_translations(rig, pose);
    CHECK(fit_clip(rig_of(rig, pose), anatomy_of(make_figure(Figure::body))).is_harmful(0.1));
  }
  SECTION("but not a helper that is no bone") {
    rig.nodes.push_back({"tail"});
    CHECK(played_on_figure(rig, true).is_sound(0.1));
  }
  SECTION("axes above the bones") {
    rig = in_centimetres(rig);
    rig.nodes[0].local.rotation = {std::sqrt(0.5), 0, 0, std::sqrt(0.5)};
    CHECK_NEAR(played_on_figure(rig, false).tilt_deg, 90, 0.01);
  }
}

}  // namespace bakewell
