#include "geometry/levels/shape.h"

#include <cmath>
#include "core/geometry.h"
#include "core/groups.h"
#include "core/hash.h"
#include "geometry/meshes/skinning.h"

namespace bakewell {
namespace {

void bend_positions(const Model& model, const Part& part, const BoneMoves& bend, Floats& positions) {
  std::vector<glm::mat4> moves;
  for (const int joint : model.skins[part.skin].joints) {
    const auto found = bend.find(model.nodes[joint].name);
    moves.emplace_back(found == bend.end() ? glm::dmat4(1) : found->second);
  }
  const size_t influences = part.influence_count();
  for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
    const glm::vec4 rest(vector_at(positions, vertex), 1);
    glm::vec4 moved(0);
    for (size_t i = vertex * influences; i < (vertex + 1) * influences; ++i)
      moved += moves[part.joints[i]] * rest * part.weights[i];
    for (int axis = 0; axis < 3; ++axis) positions[3 * vertex + axis] = moved[axis];
  }
}

}  // namespace

glm::dvec3 direction_for(const std::string& name) {
  const Hash hash = hash_bytes(name);
  return glm::normalize(glm::dvec3(hash.bytes[0], hash.bytes[1], hash.bytes[2]) - 127.5);
}

BoneMoves test_bend(const Model& model, double angle_deg, const Names& still) {
  BoneMoves bend;
  std::vector<glm::dmat4> moves;
  for (const Bone& bone : skeleton_of(model)) {
    glm::dmat4 move = bone.parent < 0 ? glm::dmat4(1) : moves[bone.parent];
    if (bone.is_joint && !contains(still, bone.name)) {
      const glm::dvec3 pivot{bone.position[0], bone.position[1], bone.position[2]};
      const glm::dquat turn = glm::angleAxis(radians(angle_deg), direction_for(bone.name));
      move *= Pose{pivot - turn * pivot, turn}.matrix();
    }
    moves.push_back(move);
    if (bone.is_joint || !bend.contains(bone.name)) bend[bone.name] = move;
  }
  return bend;
}

Shape shape_of(const Model& model, const std::vector<Part>& parts, int level, const BoneMoves& bend) {
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  Shape shape;
  for (const Part& part : parts) {
    if (part.level != level) continue;
    shape.push_back({&part, model_positions(part, worlds)});
    if (part.skin >= 0 && !bend.empty()) bend_positions(model, part, bend, shape.back().positions);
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
    // Steps of the plastic number, which fill a square evenly. Its far half is folded back.
    glm::vec2 along(glm::fract(glm::dvec2(0.7548776662, 0.5698402910) * number));
    if (along.x + along.y > 1) along = 1.0F - along;
    const Triangle& corners = triangles[triangle];
    points.push_back(
        {corners[0] + (corners[1] - corners[0]) * along.x + (corners[2] - corners[0]) * along.y, triangle});
  }
  return points;
}

}  // namespace bakewell
