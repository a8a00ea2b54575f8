#include "geometry/meshes/arrange.h"
#include "core/geometry.h"
#include "formats/glb_file.h"
#include "formats/glb_writer.h"
#include "geometry/lods/chain.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/tidy.h"
#include "tests/support/models.h"
#include "tests/support/testing.h"
#include "tools/sample/shapes.h"

namespace bakewell {
namespace {

/// Each node is an instance of one boulder, and has as many levels as there are ratios.
Model boulders(const std::vector<ModelNode>& nodes, const std::vector<double>& ratios = {}) {
  Model model = make_boulder(12);
  model.nodes = nodes;
  model.meshes.emplace_back();
  model.parts[0].mesh = 0;
  model.parts.resize(nodes.size(), Part(model.parts[0]));
  for (int node = 0; node < count_of(nodes); ++node) model.parts[node].node = node;
  tidy_meshes(model);
  build_chain(model, {ratios});
  return model;
}

const Transform aside{.translation = {5, 0, 0}};

}  // namespace

TEST_CASE("One level keeps its nodes, and several hang under them") {
  const std::vector<ModelNode> car{{"Car"}, {"Door", 0, aside}, {"UCX_Car_00", 0}};
  CHECK(family_of(arrange_levels(boulders(car, {0.5}))) == Names{"Car", "Car>Door", "Car>UCX_Car_00"});
  const Model two = arrange_levels(boulders(car, {1, 0.5}));
  CHECK(family_of(two) ==
        Names{"Car", "Car>Car_LOD0", "Car>Car_LOD1", "Car>Door", "Car>UCX_Car_00", "Door>Door_LOD0", "Door>Door_LOD1"});
  CHECK(two.nodes[node_named(two, "Door")].local == aside);
  CHECK(family_of(arrange_levels(boulders(car, {1, 0.5}), {.only_level = 1})) ==
        Names{"Car", "Car>Car_LOD1", "Car>Door", "Car>UCX_Car_00", "Door>Door_LOD1"});
}

TEST_CASE("Authored levels stay where they are, until they are made again") {
  CHECK(family_of(arrange_levels(boulders({{"Rock_lod0"}, {"Rock_lod2"}}))) == Names{"Rock_LOD0", "Rock_LOD1"});
  const Names under_rock{"Rock", "Rock>Rock_LOD0", "Rock>Rock_LOD1"};
  CHECK(family_of(arrange_levels(boulders({{"Rock"}, {"Rock_LOD1"}}))) == under_rock);
  CHECK(family_of(arrange_levels(boulders({{"Rock_LOD0"}, {"Rock_LOD1"}, {"Rock_LOD2"}}, {1, 0.1}))) == under_rock);
}

TEST_CASE("Linked levels are those of one node, even where another has the same name") {
  Model model = arrange_levels(boulders({{"Wall-col"}, {"Wall-col", -1, aside}}, {1, 0.5}));
  link_levels(model, {1, 0.3});
  CHECK(model.nodes.size() == 6);
  for (const Part& part : model.parts) {
    const ModelNode& node = model.nodes[part.node];
    CHECK(node.name == (part.level == 0 ? "Wall$col_LOD0" : "Wall_LOD1"));
    if (part.level == 0) CHECK(model.nodes[node.lower_levels.at(0)].parent == node.parent);
  }
}

TEST_CASE("Instances share every level, and each counts towards the ratio") {
  std::vector<ModelNode> nodes(10, {"Rock"});
  for (size_t node = 0; node < nodes.size(); ++node) nodes[node].local.translation[0] = 9 * static_cast<double>(node);
  const Model model = boulders(nodes, {1, 0.5, 0.25});
  CHECK(GlbFile(write_glb(arrange_levels(model)), 0).json["meshes"].size() == 3);
  CHECK_NEAR(static_cast<double>(triangles_at(model, 2)) / static_cast<double>(triangles_at(model, 0)), 0.25, 0.02);
}

TEST_CASE("Collision is known in every form that Godot reads") {
  for (const char* name : {"Floor-colonly.001", "Step_convcolonly", "Roof$colonly_2", "ucx_Rock"})
    CHECK(is_never_drawn(name));
  for (const char* name : {"Wall-col", "Ref-noimp", "colonly", "Navmesh_sign"}) CHECK_FALSE(is_never_drawn(name));
}

}  // namespace bakewell
