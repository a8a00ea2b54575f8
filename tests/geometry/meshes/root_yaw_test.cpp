#include "geometry/meshes/root_yaw.h"

#include "core/geometry.h"
#include "geometry/meshes/transforms.h"
#include "tests/support/testing.h"
#include "tools/sample/shapes.h"

namespace bakewell {
namespace {

Animation turn_of_hips(double yaw_deg, double tumble_deg) {
  Channel channel{.target = Channel::Target::rotation};
  for (int key = 0; key <= 30; ++key) {
    const glm::dquat pose = glm::angleAxis(radians(yaw_deg) * key / 30, glm::dvec3(0, 1, 0)) *
                            glm::angleAxis(radians(90 + tumble_deg * key / 30), glm::dvec3(1, 0, 0));
    channel.times_s.push_back(static_cast<float>(key) / 30);
    for (const double value : {pose.x, pose.y, pose.z, pose.w}) channel.values.push_back(static_cast<float>(value));
  }
  return {"turn", {channel}};
}

/// With a bone above its hips, which are then node 1.
Model figure_with_added_root() {
  Model figure = make_figure(Figure::body);
  for (ModelNode& node : figure.nodes) node.parent += node.parent >= 0 || node.name == "hips" ? 1 : 0;
  figure.nodes.insert(figure.nodes.begin(), {"root"});
  Skin& skin = figure.skins[0];
  for (int& joint : skin.joints) ++joint;
  skin.joints.push_back(0);
  skin.inverse_binds.push_back(identity_matrix);
  ++figure.parts[0].node;
  return figure;
}

Animation turn_of_node(int node, double yaw_deg) {
  Animation clip = turn_of_hips(yaw_deg, 0);
  clip.channels[0].node = node;
  return clip;
}

}  // namespace

TEST_CASE("Root yaw is measured with its whole turns and stripped, on a root that rests on its side") {
  const Model figure = make_figure(Figure::body);
  for (const double yaw_deg : {-168.0, 143.0, -360.0, 725.0}) {
    Animation clip = turn_of_hips(yaw_deg, 0);
    CHECK_NEAR(measure_root_yaw(figure, clip).yaw_deg, yaw_deg, 0.01);
    strip_root_yaw(figure, clip);
    const Floats rest = turn_of_hips(0, 0).channels[0].values;
    for (size_t i = 0; i < rest.size(); ++i) REQUIRE(std::abs(clip.channels[0].values[i] - rest[i]) < 1e-4);
  }
  CHECK_NEAR(measure_root_yaw(figure, turn_of_hips(0, 360)).yaw_deg, 0, 0.01);
}

TEST_CASE("A turn on the hips under a still root is found and stripped") {
  const Model figure = figure_with_added_root();
  Animation clip = turn_of_node(1, 90);
  CHECK(measure_root_yaw(figure, clip).root == "hips");
  CHECK_NEAR(measure_root_yaw(figure, clip).yaw_deg, 90, 0.01);
  strip_root_yaw(figure, clip);
  const Floats rest = turn_of_hips(0, 0).channels[0].values;
  for (size_t i = 0; i < rest.size(); ++i) REQUIRE(std::abs(clip.channels[0].values[i] - rest[i]) < 1e-4);
}

TEST_CASE("A sway of the hips and a twist of the spine are no turn") {
  const Model figure = figure_with_added_root();
  CHECK(measure_root_yaw(figure, turn_of_node(1, 12)).yaw_deg == 0);
  CHECK(measure_root_yaw(figure, turn_of_node(2, 90)).yaw_deg == 0);
}

}  // namespace bakewell
