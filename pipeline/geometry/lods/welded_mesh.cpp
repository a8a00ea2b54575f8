#include "geometry/lods/welded_mesh.h"

#include <algorithm>
#include <array>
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
    hashes_.resize(first_ + part.vertex_count(), mixed(~uint64_t{0}, seed));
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
  uint64_t body = Fingerprints::mixed(~uint64_t{0}, part.node);
  body = Fingerprints::mixed(body, part.skin + 1);
  body = Fingerprints::mixed(body, part.influence_count());
  for (const MorphTarget& morph : part.morphs) body = Fingerprints::mixed(body, morph.positions.empty() ? 1 : 2);
  return body;
}

void add_anchors(const Part& part, const uint32_t* points, Fingerprints& prints) {
  prints.start_part(part, body_of(part));
  prints.add(points, part.vertex_count());
  prints.add(part.joints);
  prints.add(part.weights);
  for (const MorphTarget& morph : part.morphs) prints.add(morph.positions);
}

void add_shadings(const Part& part, size_t number, Fingerprints& prints) {
  prints.start_part(part, number);
  prints.add(part.normals);
  prints.add(part.tangents);
  for (const MorphTarget& morph : part.morphs) {
    prints.add(morph.normals);
    prints.add(morph.tangents);
  }
}

void add_paints(const Part& part, size_t number, Fingerprints& prints) {
  prints.start_part(part, number);
  prints.add(part.colours);
  for (const Floats& uvs : part.uv_sets) prints.add(uvs);
  for (const Attribute& attribute : part.attributes) prints.add(attribute.values);
  for (const MorphTarget& morph : part.morphs) {
    for (const Attribute& attribute : morph.attributes) prints.add(attribute.values);
  }
}

}  // namespace

WeldedMesh::WeldedMesh(const Model& model, const Materials& materials, const ForEach& for_each)
    : instances(model), worlds(world_matrices(model)) {
  Shape shape;
  for (const Part& part : instances.parts()) shape.push_back(place_part(model, worlds, part));
  bounds = bounds_of(shape);
  const glm::dvec3 sides = bounds.high - bounds.low;
  unit_m = static_cast<float>(std::max({sides.x, sides.y, sides.z, 1e-9}));
  for (const Part& part : instances.parts()) {
    first_vertices.push_back(static_cast<uint32_t>(vertex_parts.size()));
    vertex_parts.resize(vertex_parts.size() + part.vertex_count(), static_cast<uint32_t>(first_vertices.size() - 1));
  }
  for_each(2, [&](size_t task) {
    if (task == 0) weld_points(shape);
    if (task == 1) add_attributes(model, shape, materials);
  });
  add_corners(find_wedges(for_each));
}

void WeldedMesh::add_attributes(const Model& model, const Shape& shape, const Materials& materials) {
  const auto moves = [](const Part& part) { return part.skin >= 0 || !part.morphs.empty(); };
  const bool has_motion = std::any_of(instances.parts().begin(), instances.parts().end(), moves);
  normals.reserve(vertex_parts.size());
  paints.reserve(vertex_parts.size());
  contrasts.reserve(vertex_parts.size());
  for (const PlacedPart& placed : shape) {
    for (size_t vertex = 0; vertex < placed.part->vertex_count(); ++vertex) {
      const glm::vec3 normal = placed.normals.empty() ? glm::vec3() : point_at(placed.normals, vertex);
      normals.push_back(normal / std::max(glm::length(normal), 1e-30F));
    }
    sample_paint(placed, materials, unit_m, paints, contrasts);
    if (has_motion) add_motions(model, *placed.part);
  }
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
  cells.reserve(vertex_parts.size());
  places.reserve(vertex_parts.size());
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

std::vector<Wedge> WeldedMesh::find_wedges(const ForEach& for_each) const {
  const std::vector<Part>& parts = instances.parts();
  std::array<std::vector<uint32_t>, 3> classes;
  for_each(classes.size(), [&](size_t task) {
    Fingerprints prints;
    for (size_t number = 0; number < parts.size(); ++number) {
      if (task == 0) add_anchors(parts[number], &vertex_points[first_vertices[number]], prints);
      if (task == 1) add_shadings(parts[number], number, prints);
      if (task == 2) add_paints(parts[number], number, prints);
    }
    classes[task] = prints.classes();
  });
  std::vector<Wedge> wedges(vertex_parts.size());
  for (size_t vertex = 0; vertex < wedges.size(); ++vertex)
    wedges[vertex] = {classes[0][vertex], classes[1][vertex], classes[2][vertex]};
  return wedges;
}

void WeldedMesh::add_corners(const std::vector<Wedge>& wedges) {
  for (size_t vertex = 0; vertex < wedges.size(); ++vertex) {
    if (wedges[vertex].paint != vertex) contrasts[wedges[vertex].paint].add(contrasts[vertex]);
  }
  size_t corner_count = 0;
  for (const Part& part : instances.parts()) corner_count += part.indices.size();
  corners.reserve(corner_count);
  for (size_t number = 0; number < first_vertices.size(); ++number) {
    const std::vector<uint32_t>& indices = instances.parts()[number].indices;
    const Wedge* own = &wedges[first_vertices[number]];
    for (size_t first = 0; first < indices.size(); first += 3) {
      const std::array triangle{own[indices[first]], own[indices[first + 1]], own[indices[first + 2]]};
      const auto [a, b, c] = std::array{point_of(triangle[0]), point_of(triangle[1]), point_of(triangle[2])};
      if (a != b && b != c && c != a) corners.insert(corners.end(), triangle.begin(), triangle.end());
    }
  }
}

}  // namespace bakewell
