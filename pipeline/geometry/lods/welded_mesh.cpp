#include "geometry/lods/welded_mesh.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include "core/geometry.h"
#include "geometry/lods/test_postures.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

// Parts that meet under different transforms differ in their last bits.
constexpr int bits_of_a_place = 17;

/// A 64-bit hash of some of the streams of each vertex. meshoptimizer compares too few streams to be given them all.
class Fingerprints {
 public:
  /// Each part's vertices in turn.
  void start_part(const Part& part, uint64_t seed) {
    first_ = hashes_.size();
    hashes_.resize(first_ + part.vertex_count(), mixed(1, seed));
  }

  template <class Value>
  void add(const Value* values, size_t count) {
    const size_t width = count / (hashes_.size() - first_);
    for (size_t vertex = first_; vertex < hashes_.size(); ++vertex) {
      // Adding 0 makes -0 into 0.
      for (size_t k = 0; k < width; ++k)
        hashes_[vertex] = mixed(hashes_[vertex], std::bit_cast<uint32_t>(*values++ + 0));
    }
  }

  template <class Stream>
  void add(const Stream& stream) {
    add(stream.data(), stream.size());
  }

  std::vector<uint32_t> classes() const { return first_alike(hashes_.data(), hashes_.size(), sizeof(uint64_t)); }

  static uint64_t mixed(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29U);
  }

 private:
  std::vector<uint64_t> hashes_;
  size_t first_ = 0;
};

/// The same for parts that move as one, and so can take each other's anchors.
uint64_t body_of(const Part& part) {
  uint64_t body = Fingerprints::mixed(Fingerprints::mixed(part.influence_count(), part.skin + 1), part.node);
  for (const MorphTarget& morph : part.morphs) body = Fingerprints::mixed(body, morph.positions.empty() ? 1 : 2);
  return body;
}

}  // namespace

WeldedMesh::WeldedMesh(const Model& model, const Materials& materials)
    : instances(model), worlds(world_matrices(model)) {
  Shape shape;
  for (const Part& part : instances.parts()) shape.push_back(place_part(model, worlds, part));
  bounds = bounds_of(shape);
  const glm::dvec3 sides = bounds.high - bounds.low;
  unit_m = static_cast<float>(std::max({sides.x, sides.y, sides.z, 1e-9}));
  const auto moves = [](const Part& part) { return part.skin >= 0 || !part.morphs.empty(); };
  const bool has_motion = std::any_of(instances.parts().begin(), instances.parts().end(), moves);
  for (const PlacedPart& placed : shape) {
    const Part& part = *placed.part;
    first_vertices.push_back(static_cast<uint32_t>(vertex_parts.size()));
    vertex_parts.resize(vertex_parts.size() + part.vertex_count(), static_cast<uint32_t>(first_vertices.size() - 1));
    for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
      const glm::vec3 normal = placed.normals.empty() ? glm::vec3() : point_at(placed.normals, vertex);
      normals.push_back(normal / std::max(glm::length(normal), 1e-30F));
    }
    sample_paint(placed, materials, unit_m, paints, contrasts);
    if (has_motion) add_motions(model, part);
  }
  weld_points(shape);
  add_corners(shape);
}

void WeldedMesh::add_motions(const Model& model, const Part& part) {
  std::vector<glm::vec3> joint_directions;
  if (part.skin >= 0) {
    for (const int node : model.skins[part.skin].joints)
      joint_directions.emplace_back(direction_for(model.nodes[node].name));
  }
  const size_t influences = part.skin >= 0 ? part.influence_count() : 0;
  const auto scale = static_cast<float>(part.skin >= 0 ? 1 : std::cbrt(std::abs(glm::determinant(worlds[part.node]))));
  for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
    VertexMotion& motion = motions.emplace_back();
    for (size_t i = vertex * influences; i < (vertex + 1) * influences; ++i)
      motion.bones += joint_directions[part.joints[i]] * part.weights[i];
    for (const MorphTarget& morph : part.morphs) {
      if (!morph.positions.empty()) motion.morphs += glm::abs(point_at(morph.positions, vertex)) * (scale / unit_m);
    }
  }
}

void WeldedMesh::weld_points(const Shape& shape) {
  const double cells_a_metre = std::ldexp(1.0, bits_of_a_place - std::ilogb(unit_m));
  const glm::dvec3 origin = glm::round(bounds.centre() * cells_a_metre);
  std::vector<glm::vec3> cells;
  std::vector<glm::vec3> places;
  for (const PlacedPart& placed : shape) {
    for (size_t vertex = 0; vertex < placed.part->vertex_count(); ++vertex) {
      const glm::dvec3 place = vector_at(placed.positions, vertex);
      cells.emplace_back(glm::floor(place * cells_a_metre + 0.5) - origin + 0.0);
      places.emplace_back((place - bounds.centre()) / double{unit_m});
    }
  }
  vertex_points = first_alike(cells.data(), cells.size(), sizeof(glm::vec3));
  for (size_t vertex = 0; vertex < vertex_points.size(); ++vertex) {
    const bool is_first = vertex_points[vertex] == vertex;
    vertex_points[vertex] = is_first ? static_cast<uint32_t>(points.size()) : vertex_points[vertex_points[vertex]];
    if (is_first) points.push_back(places[vertex]);
  }
}

void WeldedMesh::add_corners(const Shape& shape) {
  Fingerprints anchors;
  Fingerprints shadings;
  Fingerprints painted;
  for (size_t number = 0; number < shape.size(); ++number) {
    const Part& part = *shape[number].part;
    anchors.start_part(part, body_of(part));
    anchors.add(&vertex_points[first_vertices[number]], part.vertex_count());
    anchors.add(part.joints);
    anchors.add(part.weights);
    shadings.start_part(part, number);
    shadings.add(part.normals);
    shadings.add(part.tangents);
    painted.start_part(part, number);
    painted.add(part.colours);
    for (const Floats& uvs : part.uv_sets) painted.add(uvs);
    for (const Attribute& attribute : part.attributes) painted.add(attribute.values);
    for (const MorphTarget& morph : part.morphs) {
      anchors.add(morph.positions);
      shadings.add(morph.normals);
      shadings.add(morph.tangents);
      for (const Attribute& attribute : morph.attributes) painted.add(attribute.values);
    }
  }
  const std::vector<uint32_t> anchor_of = anchors.classes();
  const std::vector<uint32_t> shading_of = shadings.classes();
  const std::vector<uint32_t> paint_of = painted.classes();
  for (size_t vertex = 0; vertex < paint_of.size(); ++vertex) {
    if (paint_of[vertex] != vertex) contrasts[paint_of[vertex]].add(contrasts[vertex]);
  }
  for (size_t number = 0; number < shape.size(); ++number) {
    const std::vector<uint32_t>& indices = shape[number].part->indices;
    for (size_t first = 0; first < indices.size(); first += 3) {
      std::array<Wedge, 3> triangle;
      for (size_t k = 0; k < 3; ++k) {
        const uint32_t vertex = first_vertices[number] + indices[first + k];
        triangle[k] = {anchor_of[vertex], shading_of[vertex], paint_of[vertex]};
      }
      const std::array own{point_of(triangle[0]), point_of(triangle[1]), point_of(triangle[2])};
      if (own[0] != own[1] && own[1] != own[2] && own[2] != own[0])
        corners.insert(corners.end(), triangle.begin(), triangle.end());
    }
  }
}

}  // namespace bakewell
