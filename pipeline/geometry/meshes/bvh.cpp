#include "geometry/meshes/bvh.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

namespace bakewell {
namespace {

constexpr size_t leaf_triangles = 4;
constexpr unsigned bits_an_axis = 10;

/// Puts two zeros between each two of ten bits.
uint32_t spread_bits(uint32_t bits) {
  bits = (bits | bits << 16U) & 0x030000FFU;
  bits = (bits | bits << 8U) & 0x0300F00FU;
  bits = (bits | bits << 4U) & 0x030C30C3U;
  return (bits | bits << 2U) & 0x09249249U;
}

glm::vec3 low_of(const Triangle& triangle) { return glm::min(glm::min(triangle[0], triangle[1]), triangle[2]); }
glm::vec3 high_of(const Triangle& triangle) { return glm::max(glm::max(triangle[0], triangle[1]), triangle[2]); }

float squared(const glm::vec3& vector) { return glm::dot(vector, vector); }

inline float squared_gap(const glm::vec3& low, const glm::vec3& high, const glm::vec3& point) {
  return squared(point - glm::min(glm::max(point, low), high));
}

/// Whether the line passes on the same side of all three edges. Two triangles get the same answer for an edge that they
/// share, so no line slips between them.
[[gnu::always_inline]] inline bool is_pierced(const Triangle& triangle, const glm::vec3& origin,
                                              const glm::vec3& direction) {
  const glm::vec3 a = triangle[0] - origin;
  const glm::vec3 b = triangle[1] - origin;
  const glm::vec3 c = triangle[2] - origin;
  const glm::vec3 sides(glm::dot(glm::cross(a, b), direction), glm::dot(glm::cross(b, c), direction),
                        glm::dot(glm::cross(c, a), direction));
  return std::min(std::min(sides.x, sides.y), sides.z) >= 0 || std::max(std::max(sides.x, sides.y), sides.z) <= 0;
}

}  // namespace

float squared_distance(const Triangle& triangle, const glm::vec3& point) {
  const glm::vec3 normal = normal_of(triangle);
  float least = std::numeric_limits<float>::max();
  bool is_over_face = squared(normal) > 0;
  for (size_t k = 0; k < 3; ++k) {
    const glm::vec3 edge = triangle[k == 2 ? 0 : k + 1] - triangle[k];
    const glm::vec3 offset = point - triangle[k];
    // Otherwise the nearest point is on an edge that the point lies beyond.
    if (glm::dot(glm::cross(edge, offset), normal) > 0) continue;
    is_over_face = false;
    const float share = squared(edge) > 0 ? std::clamp(glm::dot(offset, edge) / squared(edge), 0.0F, 1.0F) : 0;
    least = std::min(least, squared(offset - edge * share));
  }
  if (!is_over_face) return least;
  const float height = glm::dot(point - triangle[0], normal);
  return height / squared(normal) * height;
}

Bvh::Bvh(std::vector<Triangle> all) : triangles(std::move(all)), entries_(triangles.size()) {
  if (triangles.empty()) return;
  for (uint32_t triangle = 0; triangle < entries_.size(); ++triangle) entries_[triangle].triangle = triangle;
  nodes_.reserve(triangles.size());
  nodes_.emplace_back();
  build(0, 0, entries_.size());
}

/// By the Morton codes of their middles, within their own bounds.
void Bvh::sort_entries(size_t first, size_t end) {
  std::vector<Entry> entries(&entries_[first], entries_.data() + end);
  const auto middle_of = [&](const Entry& entry) {
    const auto& [a, b, c] = triangles[entry.triangle];
    return a + b + c;
  };
  glm::vec3 low = middle_of(entries.front());
  glm::vec3 high = low;
  for (const Entry& entry : entries) {
    low = glm::min(low, middle_of(entry));
    high = glm::max(high, middle_of(entry));
  }
  constexpr uint32_t cells = 1U << bits_an_axis;
  const float side = std::max({high.x - low.x, high.y - low.y, high.z - low.z});
  for (Entry& entry : entries) {
    const glm::vec3 shares = (middle_of(entry) - low) / side;
    entry.code = 0;
    for (int axis = 0; axis < 3; ++axis)
      entry.code |= spread_bits(static_cast<uint32_t>(std::min(std::max(0.0F, shares[axis]), 1.0F) * (cells - 1)))
                    << axis;
  }
  // A radix sort.
  std::vector<Entry> sorted(entries.size());
  for (unsigned shift = 0; shift < 3 * bits_an_axis; shift += bits_an_axis) {
    std::array<uint32_t, cells> starts{};
    for (const Entry& entry : entries) ++starts[entry.code >> shift & (cells - 1)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const Entry& entry : entries) sorted[starts[entry.code >> shift & (cells - 1)]++] = entry;
    std::swap(entries, sorted);
  }
  std::copy(entries.begin(), entries.end(), &entries_[first]);
}

void Bvh::build(size_t node, size_t first, size_t end) {
  if (end - first <= leaf_triangles) {
    const Triangle& any = triangles[entries_[first].triangle];
    Node& leaf = nodes_[node] = {any[0], any[0], static_cast<uint32_t>(first), static_cast<uint32_t>(end - first)};
    for (size_t i = first; i < end; ++i) {
      leaf.low = glm::min(leaf.low, low_of(triangles[entries_[i].triangle]));
      leaf.high = glm::max(leaf.high, high_of(triangles[entries_[i].triangle]));
    }
    return;
  }
  // Also where one stray triangle has left all the others in one cell.
  if (entries_[first].code == entries_[end - 1].code) sort_entries(first, end);
  size_t middle = (first + end) / 2;
  if (const uint32_t bit = std::bit_floor(entries_[first].code ^ entries_[end - 1].code); bit != 0) {
    const auto is_lower = [bit](const Entry& entry) { return (entry.code & bit) == 0; };
    middle = std::partition_point(&entries_[first], entries_.data() + end, is_lower) - entries_.data();
  }
  const size_t child = nodes_.size();
  nodes_.resize(child + 2);
  build(child, first, middle);
  build(child + 1, middle, end);
  nodes_[node] = {glm::min(nodes_[child].low, nodes_[child + 1].low),
                  glm::max(nodes_[child].high, nodes_[child + 1].high), static_cast<uint32_t>(child)};
}

void Bvh::search_leaf(size_t leaf, const glm::vec3& point, float enough, Nearest& best) const {
  const Node& node = nodes_[leaf];
  for (size_t i = node.first; i < node.first + node.count && best.squared_distance > enough; ++i) {
    const Triangle& triangle = triangles[entries_[i].triangle];
    if (squared_gap(low_of(triangle), high_of(triangle), point) >= best.squared_distance) continue;
    if (const float gap = squared_distance(triangle, point); gap < best.squared_distance)
      best = {gap, entries_[i].triangle, leaf};
  }
}

void Bvh::search(size_t root, const glm::vec3& point, float enough, Nearest& best) const {
  while (nodes_[root].count == 0) {
    const size_t first = nodes_[root].first;
    const std::array gaps{squared_gap(nodes_[first].low, nodes_[first].high, point),
                          squared_gap(nodes_[first + 1].low, nodes_[first + 1].high, point)};
    const size_t nearer = gaps[1] < gaps[0] ? 1 : 0;
    if (gaps[1 - nearer] >= best.squared_distance) {
      if (gaps[nearer] >= best.squared_distance) return;
      root = first + nearer;
      continue;
    }
    search(first + nearer, point, enough, best);
    if (best.squared_distance <= enough || gaps[1 - nearer] >= best.squared_distance) return;
    root = first + 1 - nearer;
  }
  search_leaf(root, point, enough, best);
}

Bvh::Nearest Bvh::nearest(const glm::vec3& point, float enough, size_t hint) const {
  if (triangles.empty()) return {};
  if (enough > 0) {
    // A search that need look no farther than this passes over most of the tree.
    Nearest near{1.0001F * enough};
    search_leaf(hint, point, enough, near);
    if (near.squared_distance > enough) search(0, point, enough, near);
    if (near.squared_distance <= enough) return near;
  }
  Nearest best;
  search(0, point, enough, best);
  return best;
}

template <class Meets, class Visit>
bool Bvh::for_each_in(size_t root, const Meets& meets, const Visit& visit) const {
  for (; root < nodes_.size() && meets(nodes_[root]); root = nodes_[root].first) {
    const Node& node = nodes_[root];
    if (node.count > 0)
      return std::all_of(&entries_[node.first], &entries_[node.first] + node.count,
                         [&](const Entry& entry) { return visit(entry.triangle); });
    if (!for_each_in(node.first + 1, meets, visit)) return false;
  }
  return true;
}

std::vector<size_t> Bvh::within(const glm::vec3& point, float distance) const {
  std::vector<size_t> found;
  const auto meets = [&](const Node& node) { return squared_gap(node.low, node.high, point) <= distance * distance; };
  for_each_in(0, meets, [&](size_t triangle) {
    if (squared_distance(triangles[triangle], point) <= distance * distance) found.push_back(triangle);
    return true;
  });
  return found;
}

/// The slab test of Kay and Kajiya, "Ray Tracing Complex Scenes", 1986.
template <class Visit>
bool Bvh::for_each_crossing(const glm::vec3& origin, const glm::vec3& direction, float from, float to,
                            const Visit& visit) const {
  // So that rounding loses no triangle that lies in the side of its box.
  const float slack = 1e-5F * (std::abs(from) + std::abs(to) + glm::length(origin));
  const glm::vec3 inverse = glm::clamp(1.0F / direction, -1e20F, 1e20F);
  const glm::vec3 from_low = origin + slack;
  const glm::vec3 from_high = origin - slack;
  const auto meets = [&](const Node& node) {
    const glm::vec3 at_low = (node.low - from_low) * inverse;
    const glm::vec3 at_high = (node.high - from_high) * inverse;
    const glm::vec3 enter = glm::min(at_low, at_high);
    const glm::vec3 leave = glm::max(at_low, at_high);
    return std::max(std::max(enter.x, enter.y), std::max(enter.z, from)) <=
           std::min(std::min(leave.x, leave.y), std::min(leave.z, to));
  };
  return for_each_in(0, meets, [&](size_t triangle) {
    if (!is_pierced(triangles[triangle], origin, direction)) return true;
    const glm::vec3 normal = normal_of(triangles[triangle]);
    const float slope = glm::dot(normal, direction);
    const float along = glm::dot(triangles[triangle][0] - origin, normal) / slope;
    const bool is_in_range = along >= from && along <= to;
    return !is_in_range || visit(Crossing{along, slope / glm::length(normal), triangle});
  });
}

std::vector<Bvh::Crossing> Bvh::crossings(const glm::vec3& origin, const glm::vec3& direction, float from,
                                          float to) const {
  std::vector<Crossing> found;
  for_each_crossing(origin, direction, from, to, [&](const Crossing& crossing) {
    found.push_back(crossing);
    return true;
  });
  std::stable_sort(found.begin(), found.end(), [](const Crossing& a, const Crossing& b) { return a.along < b.along; });
  return found;
}

std::optional<Bvh::Crossing> Bvh::last_crossing(const glm::vec3& origin, const glm::vec3& direction, float from,
                                                float to) const {
  std::optional<Crossing> last;
  for_each_crossing(origin, direction, from, to, [&](const Crossing& crossing) {
    if (!last || crossing.along >= last->along) last = crossing;
    return true;
  });
  return last;
}

bool Bvh::is_crossed(const glm::vec3& origin, const glm::vec3& direction, float from, float to) const {
  return !for_each_crossing(origin, direction, from, to, [](const Crossing& /*crossing*/) { return false; });
}

}  // namespace bakewell
