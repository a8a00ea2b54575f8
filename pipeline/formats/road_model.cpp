#include "formats/road_model.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "core/groups.h"
#include "core/json.h"
#include "formats/gltf_materials.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

std::array<double, 4> placeholder_colour(const std::string& name) {
  constexpr std::array<double, 4> concrete{0.42, 0.41, 0.38, 1};
  constexpr std::array<double, 4> grass{0.2, 0.3, 0.12, 1};
  static const std::map<std::string, std::array<double, 4>> colours{{"carriageway", {0.05, 0.052, 0.058, 1}},
                                                                    {"kerb", {0.3, 0.3, 0.3, 1}},
                                                                    {"footway", {0.45, 0.42, 0.36, 1}},
                                                                    {"verge", {0.13, 0.26, 0.07, 1}},
                                                                    {"skirt", {0.17, 0.13, 0.09, 1}},
                                                                    {"marking", {0.9, 0.9, 0.9, 1}},
                                                                    {paved_verge_material, concrete},
                                                                    {"carriageway_paved", {0.36, 0.33, 0.29, 1}},
                                                                    {"carriageway_ballast", {0.2, 0.18, 0.16, 1}},
                                                                    {"carriageway_concrete", {0.3, 0.3, 0.29, 1}},
                                                                    {"carriageway_gravel", {0.3, 0.27, 0.21, 1}},
                                                                    {"carriageway_sett", {0.15, 0.14, 0.135, 1}},
                                                                    {"rail", {0.55, 0.55, 0.58, 1}},
                                                                    {"sleeper", {0.07, 0.045, 0.03, 1}},
                                                                    {"pier", concrete},
                                                                    {"abutment", concrete},
                                                                    {"parapet", concrete},
                                                                    {"lining", concrete},
                                                                    {"portal", concrete},
                                                                    {"portal_ground", grass},
                                                                    {terrain_material, grass}};
  return colours.contains(name) ? colours.at(name) : std::array{0.24, 0.16, 0.08, 1.0};
}

int number_of(Model& model, const Material& material) {
  const auto found = std::find_if(model.materials.begin(), model.materials.end(),
                                  [&](const Material& other) { return other.json == material.json; });
  const auto number = static_cast<int>(found - model.materials.begin());
  if (found == model.materials.end()) model.materials.push_back(material);
  return number;
}

/// A vertex as the file holds it: position, normal and UV.
using Packed = std::array<float, 8>;

Part indexed_part(const std::vector<RoadVertex>& corners, Vec3 pivot) {
  std::vector<Packed> packed;
  packed.reserve(corners.size());
  for (const auto& [at, normal, uv] : corners) {
    const auto narrow = [](auto... values) { return Packed{static_cast<float>(values)...}; };
    packed.push_back(narrow(at.x - pivot.x, at.z - pivot.z, at.y - pivot.y, normal.x, normal.z, normal.y, uv.x, uv.y));
  }
  Part part{.uv_sets = {{}}};
  const std::vector<uint32_t> numbers = number_alike(packed.data(), packed.size(), sizeof(Packed));
  std::vector<uint32_t> vertex_of(numbers.size(), ~0U);
  for (size_t first = 0; first < numbers.size(); first += 3) {
    if (numbers[first] == numbers[first + 1] || numbers[first + 1] == numbers[first + 2] ||
        numbers[first + 2] == numbers[first])
      continue;
    for (size_t corner = first; corner < first + 3; ++corner) {
      uint32_t& vertex = vertex_of[numbers[corner]];
      if (const float* values = packed[corner].data(); vertex == ~0U) {
        vertex = static_cast<uint32_t>(part.vertex_count());
        part.positions.insert(part.positions.end(), values, values + 3);
        part.normals.insert(part.normals.end(), values + 3, values + 6);
        part.uv_sets[0].insert(part.uv_sets[0].end(), values + 6, values + 8);
      }
      part.indices.push_back(vertex);
    }
  }
  return part;
}

}  // namespace

std::array<double, 4> colour_of_material(const std::string& name, const RoadPalette& palette) {
  const auto& names = palette.names;
  // Where several have been given one name, the first of them in this order lends its colour.
  const std::string& shown_name = names.contains(name) ? names.at(name) : name;
  const auto first =
      std::find_if(names.begin(), names.end(), [&](const auto& entry) { return entry.second == shown_name; });
  const std::string& lender = first == names.end() ? name : first->first;
  return palette.colours.contains(lender) ? palette.colours.at(lender) : placeholder_colour(lender);
}

Material road_material(const std::string& name, const RoadPalette& palette) {
  const Json surface{
      {"baseColorFactor", colour_of_material(name, palette)}, {"metallicFactor", 0}, {"roughnessFactor", 0.9}};
  return material_from_json(
      {{"name", palette.names.contains(name) ? palette.names.at(name) : name}, {"pbrMetallicRoughness", surface}});
}

int add_road_node(Model& model, const std::string& name, Vec3 pivot) {
  model.nodes.push_back({name, -1, {.translation = {pivot.x, pivot.z, pivot.y}}});
  return count_of(model.nodes) - 1;
}

void add_road_parts(Model& model, const RoadMesh& mesh, Vec3 pivot, int level, const RoadPalette& palette) {
  for (const auto& [material, corners] : mesh) {
    Part part = indexed_part(corners, pivot);
    if (part.indices.empty()) continue;
    part.node = count_of(model.nodes) - 1;
    part.level = level;
    part.material = material.empty() ? -1 : number_of(model, road_material(material, palette));
    if (material.empty()) part.uv_sets.clear();
    model.parts.push_back(std::move(part));
  }
}

void merge_road_parts(Model& model, const Model& more) {
  for (const Part& part : more.parts) {
    const int material = part.material < 0 ? -1 : number_of(model, more.materials[part.material]);
    const auto is_alike = [&](const Part& other) { return other.material == material && other.level == part.level; };
    auto found = std::find_if(model.parts.begin(), model.parts.end(), is_alike);
    if (found == model.parts.end()) {
      found = model.parts.insert(found, {.material = material});
      found->level = part.level;
      found->uv_sets.resize(part.uv_sets.size());
    }
    Part& whole = *found;
    const auto first = static_cast<uint32_t>(whole.vertex_count());
    for (const uint32_t index : part.indices) whole.indices.push_back(first + index);
    append(whole.positions, part.positions);
    append(whole.normals, part.normals);
    if (!part.uv_sets.empty()) append(whole.uv_sets[0], part.uv_sets[0]);
  }
}

}  // namespace bakewell
