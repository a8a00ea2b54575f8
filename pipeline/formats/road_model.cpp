#include "formats/road_model.h"

#include <numeric>

#include "formats/gltf_materials.h"
#include "meshes/vertices.h"

namespace bakewell {
namespace {

/// Plain colours, so that a road can be judged in any viewer. A game swaps them by name.
Material placeholder_material(const std::string& name) {
  static const std::map<std::string, std::array<double, 4>> colours{
      {"carriageway", {0.05, 0.052, 0.058, 1}}, {"kerb", {0.3, 0.3, 0.3, 1}},     {"footway", {0.45, 0.42, 0.36, 1}},
      {"verge", {0.13, 0.26, 0.07, 1}},         {"skirt", {0.17, 0.13, 0.09, 1}}, {"marking", {0.9, 0.9, 0.9, 1}}};
  const std::array<double, 4> colour = colours.contains(name) ? colours.at(name) : std::array{0.24, 0.16, 0.08, 1.0};
  return material_from_json(
      {{"name", name},
       {"pbrMetallicRoughness", {{"baseColorFactor", colour}, {"metallicFactor", 0}, {"roughnessFactor", 0.9}}}});
}

}  // namespace

Model road_model(const std::string& name, const RoadMesh& mesh) {
  const Vec3 first = mesh.begin()->second.front().at;
  const Vec3 origin{std::round(first.x), std::round(first.y), std::round(first.z)};
  Model model;
  Matrix& placement = model.nodes.emplace_back(ModelNode{name}).local;
  placement[12] = origin.x;
  placement[13] = origin.z;
  placement[14] = origin.y;
  const auto add = [](Floats& stream, std::initializer_list<double> values) {
    for (const double value : values) stream.push_back(static_cast<float>(value));
  };
  for (const auto& [material, vertices] : mesh) {
    Part part{.material = count_of(model.materials), .uv_sets = {{}}};
    for (const RoadVertex& vertex : vertices) {
      add(part.positions, {vertex.at.x - origin.x, vertex.at.z - origin.z, vertex.at.y - origin.y});
      add(part.normals, {vertex.normal.x, vertex.normal.z, vertex.normal.y});
      add(part.uv_sets[0], {vertex.uv.x, vertex.uv.y});
    }
    part.indices.resize(vertices.size());
    std::iota(part.indices.begin(), part.indices.end(), 0);
    weld(part);
    if (part.indices.empty()) continue;
    model.materials.push_back(placeholder_material(material));
    model.parts.push_back(std::move(part));
  }
  return model;
}

}  // namespace bakewell
