#include "geometry/levels/triangle_tree.h"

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
  const Triangle offsets{point - triangle[0], point - triangle[1], point - triangle[2]};
  const Triangle edges{triangle[1] - triangle[0], triangle[2] - triangle[1], triangle[0] - triangle[2]};
  const auto inside_of = [&](int k) { return glm::dot(glm::cross(edges[k], offsets[k]), normal); };
  const glm::vec3 inside(inside_of(1), inside_of(2), inside_of(0));
  const float total = inside.x + inside.y + inside.z;
  if (total > 0 && std::min({inside.x, inside.y, inside.z}) >= 0) return inside / total;
  glm::vec3 on_edge(1, 0, 0);
  float least = std::numeric_limits<float>::max();
  for (const auto& [from, to, opposite] : {std::array{0, 1, 2}, {1, 2, 0}, {2, 0, 1}}) {
    // The nearest point is on an edge that the point lies beyond.
    if (total > 0 && inside[opposite] >= 0) continue;
    const glm::vec3& edge = edges[from];
    const float share = squared(edge) > 0 ? std::clamp(glm::dot(offsets[from], edge) / squared(edge), 0.0F, 1.0F) : 0;
    if (const float gap = squared(offsets[from] - edge * share); gap < least) {
      least = gap;
      on_edge[from] = 1 - share;
      on_edge[to] = share;
      on_edge[opposite] = 0;
    }
  }
  return on_edge;
}

float squared_distance(const Triangle& triangle, const glm::vec3& point) {
  const glm::vec3 weights = nearest_weights(triangle, point);
  return squared((triangle[0] - point) * weights.x + (triangle[1] - point) * weights.y +
                 (triangle[2] - point) * weights.z);
}

TriangleTree::TriangleTree(std::vector<Triangle> all)
    : triangles(std::move(all)), boxes_(4 * triangles.size() / leaf_triangles + 4) {
  entries_.reserve(triangles.size());
  for (const auto& [a, b, c] : triangles)
    entries_.push_back(
        {glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c), static_cast<uint32_t>(entries_.size())});
  if (!triangles.empty()) build({.end = triangles.size()});
}

void TriangleTree::build(const Range& range) {
  const auto at = [&](size_t i) { return entries_.begin() + static_cast<ptrdiff_t>(i); };
  auto& [low, high] = boxes_[range.node];
  low = entries_[range.first].low;
  high = entries_[range.first].high;
  glm::vec3 first_middle = low + high;
  glm::vec3 last_middle = first_middle;
  for (size_t i = range.first; i < range.end; ++i) {
    const Entry& entry = entries_[i];
    low = glm::min(low, entry.low);
    high = glm::max(high, entry.high);
    first_middle = glm::min(first_middle, entry.low + entry.high);
    last_middle = glm::max(last_middle, entry.low + entry.high);
  }
  const glm::vec3 spread = last_middle - first_middle;
  const int axis = spread.x >= std::max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
  // A total order, so that the tree is the same whichever library sorts it.
  const auto is_before = [axis](const Entry& a, const Entry& b) {
    const float gap = a.low[axis] + a.high[axis] - (b.low[axis] + b.high[axis]);
    return gap < 0 || (gap == 0 && a.triangle < b.triangle);
  };
  if (range.is_leaf()) return std::sort(at(range.first), at(range.end), is_before);
  std::nth_element(at(range.first), at(range.upper().first), at(range.end), is_before);
  build(range.lower());
  build(range.upper());
}

float TriangleTree::squared_gap(size_t node, const glm::vec3& point) const {
  return squared(point - glm::clamp(point, boxes_[node].first, boxes_[node].second));
}

void TriangleTree::search(const Range& range, Query& query) const {
  Nearest& best = query.best;
  if (!range.is_leaf()) {
    std::array halves{std::pair(squared_gap(2 * range.node, query.point), range.lower()),
                      std::pair(squared_gap(2 * range.node + 1, query.point), range.upper())};
    if (halves[1].first < halves[0].first) std::swap(halves[0], halves[1]);
    for (const auto& [gap, half] : halves) {
      if (gap < best.squared_distance && best.squared_distance > query.enough) search(half, query);
    }
    return;
  }
  for (size_t i = range.first; i < range.end && best.squared_distance > query.enough; ++i) {
    const Entry& entry = entries_[i];
    if (squared(query.point - glm::clamp(query.point, entry.low, entry.high)) >= best.squared_distance) continue;
    const Triangle& triangle = triangles[entry.triangle];
    const glm::vec3 normal = normal_of(triangle);
    const double height = glm::dot(query.point - triangle[0], normal);
    if (glm::dot(normal, query.facing) < 0 || height * height > double{best.squared_distance} * squared(normal))
      continue;
    if (const float gap = squared_distance(triangle, query.point); gap < best.squared_distance)
      best = {gap, entry.triangle};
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
      const auto crossing = crossing_of(triangles[entries_[i].triangle], origin, direction);
      if (crossing && crossing->along >= from && crossing->along <= to)
        found.push_back({crossing->along, crossing->facing, entries_[i].triangle});
    }
  }
  std::stable_sort(found.begin(), found.end(), [](const Crossing& a, const Crossing& b) { return a.along < b.along; });
  return found;
}

}  // namespace bakewell
