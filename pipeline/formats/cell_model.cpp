#include "formats/cell_model.h"

#include "core/json.h"
#include "formats/gltf_materials.h"
#include "formats/png_writer.h"
#include "formats/road_model.h"
#include "geometry/meshes/authored.h"

namespace bakewell {
namespace {

constexpr int root_of_cell = 0;

Model rooted_at(const std::string& name, Vec3 pivot) {
  Model model;
  add_road_node(model, plain_node_name(name), pivot);
  return model;
}

}  // namespace

Transform upright_transform(Vec3 at, double heading_deg) {
  const double half_turn_rad = radians(90 - heading_deg) / 2;
  return {{at.x, at.z, at.y}, {0, round_to(std::sin(half_turn_rad), 1e7), 0, round_to(std::cos(half_turn_rad), 1e7)}};
}

CellScene::CellScene(const std::string& name, Vec3 pivot) : model_(rooted_at(name, pivot)) {}

int CellScene::add_node(ModelNode node) {
  model_.nodes.push_back(std::move(node));
  return count_of(model_.nodes) - 1;
}

void CellScene::add_levels(const std::string& name, Model levels) {
  std::erase_if(levels.parts, [](const Part& part) { return part.indices.empty(); });
  if (levels.parts.empty()) return;
  adopt_materials(model_, levels);
  const int group = add_node({name, root_of_cell});
  for (int level = 0; level < level_count(levels); ++level) add_node({level_name(name, level), group});
  for (Part& part : levels.parts) {
    part.node = group + 1 + part.level;
    model_.parts.push_back(std::move(part));
  }
}

int CellScene::add_prop_nodes(const std::string& mesh, int levels, const NamedTransform& prop) {
  const int own = add_node({.name = prop.name,
                            .parent = root_of_cell,
                            .local = prop.transform,
                            .extras_json = compact_json({{"mesh", mesh}})});
  if (levels == 1) return own;
  for (int level = 0; level < levels; ++level) add_node({level_name(prop.name, level), own});
  return own + 1;
}

CellScene::PropMeshes CellScene::add_first_prop(const std::string& mesh, const std::string& key, Model levels,
                                                const NamedTransform& prop) {
  PropMeshes meshes{.levels = levels.parts.empty() ? 0 : level_count(levels)};
  meshes.first_node = add_prop_nodes(mesh, meshes.levels, prop);
  const int first_mesh = count_of(model_.meshes);
  for (int level = 0; level < meshes.levels; ++level)
    model_.meshes.push_back({plain_node_name(mesh), compact_json({{"mesh", mesh}, {"level", level}, {"key", key}})});
  append_materials(model_, levels);
  for (Part& part : levels.parts) {
    meshes.drawn_levels.insert(part.level);
    part.node = meshes.first_node + part.level;
    part.mesh = first_mesh + part.level;
    model_.parts.push_back(std::move(part));
  }
  return meshes;
}

void CellScene::add_props(const std::string& mesh, const std::string& key, Model levels,
                          const std::vector<NamedTransform>& props) {
  auto prop = props.begin();
  if (prop != props.end() && !prop_meshes_.contains(key))
    prop_meshes_[key] = add_first_prop(mesh, key, std::move(levels), *prop++);
  for (; prop != props.end(); ++prop) {
    const PropMeshes& meshes = prop_meshes_.at(key);
    const int first_node = add_prop_nodes(mesh, meshes.levels, *prop);
    for (const int level : meshes.drawn_levels) instances_.push_back({first_node + level, meshes.first_node + level});
  }
}

CollisionScene::CollisionScene(const std::string& name, Vec3 pivot) : model_(rooted_at(name + "_collision", pivot)) {}

void CollisionScene::add(BareMesh mesh, const std::vector<NamedTransform>& nodes) {
  if (mesh.indices.empty() || nodes.empty()) return;
  const int original = count_of(model_.nodes);
  for (const auto& [name, transform] : nodes) {
    if (count_of(model_.nodes) > original) instances_.push_back({count_of(model_.nodes), original});
    model_.nodes.push_back({name + "-colonly", root_of_cell, transform});
  }
  model_.parts.push_back(
      {.node = original, .positions = std::move(mesh.positions), .indices = std::move(mesh.indices)});
}

std::string proxy_glb(const std::string& name, Vec3 pivot, BakedProxy proxy) {
  constexpr int linear = 9729;
  constexpr int trilinear = 9987;
  constexpr int clamped = 33071;
  Model model = rooted_at(name + "_proxy", pivot);
  if (proxy.part.indices.empty()) return write_glb(model);
  model.images.push_back({"", write_rgba_png(proxy.texture.values, proxy.texture.width), model.nodes[0].name});
  model.textures.push_back(
      {0, compact_json({{"magFilter", linear}, {"minFilter", trilinear}, {"wrapS", clamped}, {"wrapT", clamped}})});
  const Json surface{{"baseColorTexture", {{"index", 0}}}, {"metallicFactor", 0}, {"roughnessFactor", 0.9}};
  // What stands for a deck or for leaves is open.
  model.materials.push_back(
      material_from_json({{"name", model.nodes[0].name}, {"pbrMetallicRoughness", surface}, {"doubleSided", true}}));
  proxy.part.material = 0;
  model.parts.push_back(std::move(proxy.part));
  return write_glb(model);
}

}  // namespace bakewell
