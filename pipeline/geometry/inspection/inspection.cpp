#include "geometry/inspection/inspection.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/groups.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {
namespace {

constexpr double scale_tolerance = 1e-3;
constexpr size_t most_uv_layouts = 8;

using PartsByNode = std::map<int, std::vector<const Part*>>;

PartsByNode drawn_parts(const Model& model) {
  PartsByNode drawn;
  for (const Part& part : model.parts) {
    if (part.level == 0) drawn[part.node].push_back(&part);
  }
  return drawn;
}

/// A skin is drawn at the scale of its skeleton.
std::vector<ScaledNode> scaled_nodes_of(const Model& model, const PartsByNode& drawn) {
  std::set<int> nodes;
  for (const auto& [node, parts] : drawn) {
    const int skin = parts.front()->skin;
    nodes.insert(skin < 0 ? node : *std::min_element(model.skins[skin].joints.begin(), model.skins[skin].joints.end()));
  }
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  std::vector<ScaledNode> scaled;
  for (const int node : nodes) {
    const glm::dmat3 axes(worlds[node]);
    glm::dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
    const double mean = std::cbrt(scale.x * scale.y * scale.z);
    const double unit = model.notes.unit_scale;
    if (std::abs(std::log(mean / unit)) < std::abs(std::log(mean))) scale /= unit;
    const bool is_mirrored = glm::determinant(axes) < 0;
    if (is_mirrored || glm::any(glm::greaterThan(glm::abs(scale - 1.0), glm::dvec3(scale_tolerance))))
      scaled.push_back({model.nodes[node].name, {scale.x, scale.y, scale.z}, is_mirrored});
  }
  return scaled;
}

struct NodeSurface {
  std::vector<Triangle> triangles;
  std::vector<glm::vec3> normals;
};

/// In the node's own space, as a mirror turns the faces along with the shape.
NodeSurface surface_of(const std::vector<const Part*>& parts) {
  Shape shape;
  std::vector<glm::vec3> normals;
  for (const Part* part : parts) {
    shape.push_back({part, part->positions});
    const auto normal = [&](size_t corner) {
      return part->normals.empty() ? glm::dvec3(0) : vector_at(part->normals, part->indices[corner]);
    };
    for (size_t i = 0; i < part->indices.size(); i += 3)
      normals.emplace_back(normal(i) + normal(i + 1) + normal(i + 2));
  }
  return {triangles_of(shape), std::move(normals)};
}

void inspect_surface(const ModelNode& node, const std::vector<const Part*>& parts, Soundness& result) {
  const NodeSurface surface = surface_of(parts);
  SurfaceFaults faults = find_surface_faults(surface.triangles, surface.normals);
  faults.zero_normals = node.zero_normals;
  faults.degenerate_triangles += node.collapsed_triangles;
  if (faults.total() > 0) result.unsound_nodes[node.name].add(faults);
}

/// As an exporter writes a set that was never unwrapped. Some formats count V from the other edge.
bool is_blank(const Floats& uvs) {
  for (size_t i = 0; i < uvs.size(); i += 2) {
    if (uvs[i] != 0 || uvs[i + 1] != uvs[1] || (uvs[1] != 0 && uvs[1] != 1)) return false;
  }
  return true;
}

void inspect_uvs(const Model& model, const PartsByNode& drawn, Inspection& result) {
  for (const auto& [node, parts] : drawn) {
    for (const Part* part : parts) {
      int& fewest = result.uv_sets.try_emplace(model.nodes[node].name, count_of(part->uv_sets)).first->second;
      fewest = std::min(fewest, count_of(part->uv_sets));
    }
    const std::string& name = model.nodes[node].name;
    for (int set = 0; set < result.uv_sets[name]; ++set) {
      const auto is_blank_in = [&](const Part* part) { return is_blank(part->uv_sets[set]); };
      if (std::all_of(parts.begin(), parts.end(), is_blank_in)) result.blank_uv_sets[name].push_back(set);
    }
  }
  for (auto& [node, sets] : result.blank_uv_sets) sort_unique(sets);
}

void measure_uv_layouts(const PartsByNode& drawn, Soundness& result) {
  size_t sets = drawn.empty() ? 0 : most_uv_layouts;
  for (const auto& [node, parts] : drawn) {
    for (const Part* part : parts) sets = std::min(sets, part->uv_sets.size());
  }
  for (size_t set = 0; set < sets; ++set) {
    UvLayout& worst = result.uv_layouts.emplace_back();
    for (const auto& [node, parts] : drawn) {
      const UvLayout own = measure_uv_layout(parts, set);
      worst = {std::max(worst.beyond, own.beyond), std::max(worst.overlap_share, own.overlap_share),
               std::max(worst.collapsed_share, own.collapsed_share)};
    }
  }
}

std::vector<MaterialCover> covers_of(const Shape& shape, const Materials& materials, const Names& material_names) {
  std::map<int, MaterialCover> by_material;
  for (const PlacedPart& placed : shape) {
    const Part& part = *placed.part;
    const SurfaceMaterial& surface = materials.surface_of(part);
    MaterialCover& cover = by_material[part.material];
    if (part.material >= 0) cover.material = material_names[part.material];
    cover.image = surface.image;
    const auto& rows = surface.uv_transform;
    cover.uv_area += uv_area_of(part, surface.uv_set) * std::abs(rows[0] * rows[4] - rows[1] * rows[3]);
    for (size_t i = 0; i < part.indices.size(); i += 3)
      cover.area_m2 += glm::length(normal_of({placed.corner(i), placed.corner(i + 1), placed.corner(i + 2)})) / 2;
  }
  std::vector<MaterialCover> covers;
  covers.reserve(by_material.size());
  for (const auto& [material, cover] : by_material) covers.push_back(cover);
  return covers;
}

std::vector<std::array<double, 2>> footprint_of(const Shape& shape) {
  constexpr std::array<std::array<double, 2>, 8> directions{
      {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
  std::vector<std::array<double, 2>> farthest;
  const auto consider = [&](const glm::dvec3& point) {
    farthest.resize(directions.size(), {point.x, point.z});
    for (size_t i = 0; i < directions.size(); ++i) {
      const auto& [x, z] = directions[i];
      if ((point.x - farthest[i][0]) * x + (point.z - farthest[i][1]) * z > 0) farthest[i] = {point.x, point.z};
    }
  };
  for (const PlacedPart& placed : shape) {
    for (size_t i = 0; i < placed.part->indices.size(); ++i) {
      const glm::dvec3 from = placed.corner(i);
      const glm::dvec3 to = placed.corner(i % 3 == 2 ? i - 2 : i + 1);
      if (from.y <= vehicle_height_m) consider(from);
      if ((from.y <= vehicle_height_m) != (to.y <= vehicle_height_m))
        consider(glm::mix(from, to, (vehicle_height_m - from.y) / (to.y - from.y)));
    }
  }
  return farthest;
}

}  // namespace

int Inspection::fewest_uv_sets() const {
  int fewest = uv_sets.empty() ? 0 : uv_sets.begin()->second;
  for (const auto& [node, count] : uv_sets) fewest = std::min(fewest, count);
  return fewest;
}

Inspection inspect_model(const Model& model, const std::vector<SurfaceMaterial>& surfaces,
                         const Names& material_names) {
  const PartsByNode drawn = drawn_parts(model);
  std::set<int> materials;
  for (const Part& part : model.parts) {
    if (part.level != Part::no_level && part.material >= 0) materials.insert(part.material);
  }
  const Shape shape = shape_of(model, model.parts, 0);
  const auto [low, high] = bounds_of(shape);
  Inspection result{.low = {low.x, low.y, low.z},
                    .high = {high.x, high.y, high.z},
                    .scaled_nodes = scaled_nodes_of(model, drawn),
                    .covers = covers_of(shape, {surfaces}, material_names),
                    .footprint = footprint_of(shape)};
  for (const ModelNode& node : model.nodes) result.nodes.push_back(node.name);
  for (const int material : materials) result.materials.push_back(material_names[material]);
  inspect_uvs(model, drawn, result);
  return result;
}

std::map<FaceFault, std::vector<Triangle>> faulty_triangles_of(const Model& model) {
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  std::map<FaceFault, std::vector<Triangle>> faulty;
  for (const auto& [node, parts] : drawn_parts(model)) {
    const NodeSurface surface = surface_of(parts);
    Shape shape;
    for (const Part* part : parts) shape.push_back(place_part(model, worlds, *part));
    const std::vector<Triangle> placed = triangles_of(shape);
    for (const auto& [fault, faces] : find_faulty_faces(surface.triangles, surface.normals)) {
      for (const size_t face : faces) faulty[fault].push_back(placed[face]);
    }
  }
  return faulty;
}

Soundness examine_model(const Model& model) {
  const PartsByNode drawn = drawn_parts(model);
  Soundness result;
  for (const auto& [node, parts] : drawn) inspect_surface(model.nodes[node], parts, result);
  measure_uv_layouts(drawn, result);
  return result;
}

}  // namespace bakewell
