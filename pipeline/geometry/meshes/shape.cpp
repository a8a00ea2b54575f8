#include "geometry/meshes/shape.h"

#include <algorithm>
#include <cmath>
#include "core/geometry.h"
#include "core/groups.h"

namespace bakewell {
namespace {

void apply_morphs(const Part& part, const Posture& posture, PlacedPart& placed) {
  for (size_t number = 0; number < part.morphs.size(); ++number) {
    const MorphTarget& morph = part.morphs[number];
    const float weight = posture.morph_parity == number % 2 ? 1 : morph.weight;
    if (weight == 0) continue;
    for (size_t i = 0; i < morph.positions.size(); ++i) placed.positions[i] += weight * morph.positions[i];
    for (size_t i = 0; i < std::min(morph.normals.size(), placed.normals.size()); ++i)
      placed.normals[i] += weight * morph.normals[i];
  }
}

void store_point(Floats& stream, size_t vertex, const glm::vec3& point) {
  for (int axis = 0; axis < 3; ++axis) stream[3 * vertex + axis] = point[axis];
}

/// Linear blend skinning.
void apply_bones(const Model& model, const Part& part, const Posture& posture, PlacedPart& placed) {
  std::vector<glm::mat4> moves;
  for (const int joint : model.skins[part.skin].joints) {
    const auto found = posture.bone_moves.find(model.nodes[joint].name);
    moves.emplace_back(found == posture.bone_moves.end() ? glm::dmat4(1) : found->second);
  }
  const size_t influences = part.influence_count();
  for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
    glm::mat4 move(0);
    for (size_t i = vertex * influences; i < (vertex + 1) * influences; ++i) {
      if (part.weights[i] != 0) move += moves[part.joints[i]] * part.weights[i];
    }
    store_point(placed.positions, vertex, move * glm::vec4(point_at(placed.positions, vertex), 1));
    if (!placed.normals.empty())
      store_point(placed.normals, vertex, glm::mat3(move) * point_at(placed.normals, vertex));
  }
}

void apply_world(const glm::dmat4& world, PlacedPart& placed) {
  if (world == glm::dmat4(1)) return;
  Part moved{.positions = std::move(placed.positions), .normals = std::move(placed.normals)};
  transform_part(moved, world);
  placed.positions = std::move(moved.positions);
  placed.normals = std::move(moved.normals);
  placed.is_mirrored = glm::determinant(glm::dmat3(world)) < 0;
}

}  // namespace

PlacedPart place_part(const Model& model, const std::vector<glm::dmat4>& worlds, const Part& part,
                      const Posture& posture) {
  PlacedPart placed{&part, part.positions, part.normals};
  apply_morphs(part, posture, placed);
  if (part.skin < 0) apply_world(worlds[part.node], placed);
  if (part.skin >= 0 && !posture.bone_moves.empty()) apply_bones(model, part, posture, placed);
  return placed;
}

Shape shape_of(const Model& model, const std::vector<Part>& parts, int level, const Posture& posture) {
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  Shape shape;
  for (const Part& part : parts) {
    if (part.level == level) shape.push_back(place_part(model, worlds, part, posture));
  }
  return shape;
}

std::vector<Triangle> triangles_of(const Shape& shape) {
  size_t count = 0;
  for (const PlacedPart& placed : shape) count += placed.part->triangle_count();
  std::vector<Triangle> triangles;
  triangles.reserve(count);
  for (const PlacedPart& placed : shape) {
    for (size_t i = 0; i < placed.part->indices.size(); i += 3)
      triangles.push_back({placed.corner(i), placed.corner(i + 1), placed.corner(i + 2)});
  }
  return triangles;
}

std::pair<const Part*, size_t> find_triangle(const Shape& shape, size_t triangle) {
  auto placed = shape.begin();
  for (; triangle >= placed->part->triangle_count(); ++placed) triangle -= placed->part->triangle_count();
  return {placed->part, 3 * triangle};
}

Bounds bounds_of(const Shape& shape) {
  Bounds bounds{glm::dvec3(infinity), glm::dvec3(-infinity)};
  for (const PlacedPart& placed : shape) {
    for (size_t vertex = 0; vertex < placed.positions.size() / 3; ++vertex) {
      bounds.low = glm::min(bounds.low, vector_at(placed.positions, vertex));
      bounds.high = glm::max(bounds.high, vector_at(placed.positions, vertex));
    }
  }
  return bounds.low.x <= bounds.high.x ? bounds : Bounds{};
}

glm::vec2 even_weights(size_t number) {
  // Steps of the plastic number, which fill a square evenly. Its far half is folded back.
  const glm::vec2 along(glm::fract(glm::dvec2(0.7548776662, 0.5698402910) * (static_cast<double>(number) + 0.5)));
  return along.x + along.y > 1 ? 1.0F - along : along;
}

std::vector<ScatteredPoint> scatter_points(const std::vector<Triangle>& triangles, size_t count) {
  std::vector<double> areas;
  areas.reserve(triangles.size());
  double total = 0;
  for (const Triangle& triangle : triangles) areas.push_back(total += glm::length(normal_of(triangle)));
  std::vector<ScatteredPoint> points;
  size_t triangle = 0;
  for (size_t i = 0; i < count && total > 0 && std::isfinite(total); ++i) {
    const double number = static_cast<double>(i) + 0.5;
    while (triangle + 1 < areas.size() && areas[triangle] < total * number / static_cast<double>(count)) ++triangle;
    const glm::vec2 along = even_weights(i);
    const Triangle& corners = triangles[triangle];
    points.push_back(
        {corners[0] + (corners[1] - corners[0]) * along.x + (corners[2] - corners[0]) * along.y, triangle});
  }
  return points;
}

}  // namespace bakewell
