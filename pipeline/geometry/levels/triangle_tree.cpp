#include "geometry/levels/triangle_tree.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <optional>

namespace bakewell {
namespace {

float squared(const glm::vec3& vector) { return glm::dot(vector, vector); }

std::optional<TriangleTree::Crossing> crossing_of(const Triangle& triangle, const glm::vec3& origin,
                                                  const glm::vec3& direction) {
  const glm::vec3 normal = normal_of(triangle);
  const float slope = glm::dot(normal, direction);
  if (slope == 0) return std::nullopt;
  for (size_t k = 0; k < 3; ++k) {
    if (glm::dot(glm::cross(triangle[k] - origin, triangle[(k + 1) % 3] - origin), direction) * slope < 0)
      return std::nullopt;
  }
  return TriangleTree::Crossing{glm::dot(triangle[0] - origin, normal) / slope, slope / glm::length(normal)};
}

}  // namespace

glm::vec3 nearest_weights(const Triangle& triangle, const glm::vec3& point) {
  const glm::vec3 normal = normal_of(triangle);
  glm::vec3 inside(0);
  glm::vec3 on_edge(1, 0, 0);
  float least = std::numeric_limits<float>::max();
  for (int k = 0; k < 3; ++k) {
    const glm::vec3 edge = triangle[(k + 1) % 3] - triangle[k];
    const glm::vec3 offset = point - triangle[k];
    inside[(k + 2) % 3] = glm::dot(glm::cross(edge, offset), normal);
    const float share = squared(edge) > 0 ? std::clamp(glm::dot(offset, edge) / squared(edge), 0.0F, 1.0F) : 0;
    if (const float gap = squared(offset - edge * share); gap < least) {
      least = gap;
      on_edge = glm::vec3(0);
      on_edge[k] = 1 - share;
      on_edge[(k + 1) % 3] = share;
    }
  }
  const float total = inside.x + inside.y + inside.z;
  return total > 0 && std::min({inside.x, inside.y, inside.z}) >= 0 ? inside / total : on_edge;
}

float squared_distance(const Triangle& triangle, const glm::vec3& point) {
  const glm::vec3 weights = nearest_weights(triangle, point);
  return squared((triangle[0] - point) * weights.x + (triangle[1] - point) * weights.y +
                 (triangle[2] - point) * weights.z);
}

TriangleTree::TriangleTree(std::vector<Triangle> all)
    : triangles(std::move(all)), order_(triangles.size()), boxes_(4 * triangles.size() / leaf_triangles + 4) {
  if (triangles.empty()) return;
  std::vector<uint32_t> ranks(triangles.size());
  meshopt_spatialSortRemap(ranks.data(), &triangles[0][0].x, triangles.size(), sizeof(Triangle));
  for (uint32_t triangle = 0; triangle < ranks.size(); ++triangle) order_[ranks[triangle]] = triangle;
  build({.end = triangles.size()});
}

void TriangleTree::build(const Range& range) {
  auto& [low, high] = boxes_[range.node];
  if (!range.is_leaf()) {
    build(range.lower());
    build(range.upper());
    low = glm::min(boxes_[range.lower().node].first, boxes_[range.upper().node].first);
    high = glm::max(boxes_[range.lower().node].second, boxes_[range.upper().node].second);
    return;
  }
  low = high = triangles[order_[range.first]][0];
  for (size_t i = range.first; i < range.end; ++i) {
    for (const glm::vec3& corner : triangles[order_[i]]) {
      low = glm::min(low, corner);
      high = glm::max(high, corner);
    }
  }
}

float TriangleTree::squared_gap(size_t node, const glm::vec3& point) const {
  return squared(point - glm::clamp(point, boxes_[node].first, boxes_[node].second));
}

void TriangleTree::search(const Range& range, Query& query) const {
  Nearest& best = query.best;
  if (best.squared_distance <= query.enough || squared_gap(range.node, query.point) >= best.squared_distance) return;
  if (!range.is_leaf()) {
    const bool upper_is_nearer =
        squared_gap(range.upper().node, query.point) < squared_gap(range.lower().node, query.point);
    search(upper_is_nearer ? range.upper() : range.lower(), query);
    search(upper_is_nearer ? range.lower() : range.upper(), query);
    return;
  }
  for (size_t i = range.first; i < range.end && best.squared_distance > query.enough; ++i) {
    const Triangle& triangle = triangles[order_[i]];
    const glm::vec3 in_box = glm::clamp(query.point, glm::min(glm::min(triangle[0], triangle[1]), triangle[2]),
                                        glm::max(glm::max(triangle[0], triangle[1]), triangle[2]));
    if (squared(query.point - in_box) >= best.squared_distance || glm::dot(normal_of(triangle), query.facing) < 0)
      continue;
    if (const float gap = squared_distance(triangle, query.point); gap < best.squared_distance) best = {gap, order_[i]};
  }
}

TriangleTree::Nearest TriangleTree::nearest(const glm::vec3& point, float enough, const glm::vec3& facing) const {
  Query query{point, enough, facing};
  search({.end = triangles.size()}, query);
  return query.best;
}

std::vector<TriangleTree::Crossing> TriangleTree::crossings(const glm::vec3& origin, const glm::vec3& direction,
                                                            float from, float to) const {
  const glm::vec3 low = glm::min(origin + direction * from, origin + direction * to);
  const glm::vec3 high = glm::max(origin + direction * from, origin + direction * to);
  std::vector<Crossing> found;
  for (std::vector<Range> open{{.end = triangles.size()}}; !open.empty();) {
    const Range range = open.back();
    open.pop_back();
    const auto& [box_low, box_high] = boxes_[range.node];
    if (glm::any(glm::lessThan(box_high, low)) || glm::any(glm::greaterThan(box_low, high))) continue;
    if (!range.is_leaf()) {
      open.insert(open.end(), {range.lower(), range.upper()});
      continue;
    }
    for (size_t i = range.first; i < range.end; ++i) {
      const auto crossing = crossing_of(triangles[order_[i]], origin, direction);
      if (crossing && crossing->along >= from && crossing->along <= to)
        found.push_back({crossing->along, crossing->facing, order_[i]});
    }
  }
  std::stable_sort(found.begin(), found.end(), [](const Crossing& a, const Crossing& b) { return a.along < b.along; });
  return found;
}

}  // namespace bakewell
