#include "geometry/meshes/deviation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <set>

#include "core/geometry.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {
namespace {

constexpr size_t most_samples = 1000;
constexpr size_t leaf_triangles = 8;

using Triangle = std::array<glm::vec3, 3>;

float squared(const glm::vec3& vector) { return glm::dot(vector, vector); }

float squared_distance(const Triangle& triangle, const glm::vec3& point) {
  const glm::vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
  bool over = squared(normal) > 0;
  float least = std::numeric_limits<float>::max();
  for (size_t k = 0; k < 3; ++k) {
    const glm::vec3 edge = triangle[(k + 1) % 3] - triangle[k];
    const glm::vec3 offset = point - triangle[k];
    over = over && glm::dot(glm::cross(edge, offset), normal) >= 0;
    least = std::min(
        least,
        squared(offset -
                edge * (squared(edge) > 0 ? std::clamp(glm::dot(offset, edge) / squared(edge), 0.0F, 1.0F) : 0.0F)));
  }
  const float height = glm::dot(point - triangle[0], normal);
  return over ? height * height / squared(normal) : least;
}

/// A tree of bounding boxes. Node n covers a range of the triangles, and nodes 2n and 2n + 1 its halves.
/// Triangles in the vertex cache's order lie near their neighbours already, so they are not sorted.
class TriangleTree {
 public:
  explicit TriangleTree(std::vector<Triangle> triangles)
      : triangles_(std::move(triangles)), boxes_(4 * triangles_.size() / leaf_triangles + 4) {
    build(1, 0, triangles_.size());
  }

  /// Exact only above `enough`. Both are squared.
  float squared_distance_to(const glm::vec3& point, float enough) const {
    Query query{point, enough};
    search(1, 0, triangles_.size(), query);
    return query.least;
  }

 private:
  struct Query {
    glm::vec3 point;
    float enough = 0;
    float least = std::numeric_limits<float>::max();
  };

  void build(size_t node, size_t first, size_t end) {
    auto& [low, high] = boxes_[node];
    if (end - first > leaf_triangles) {
      build(2 * node, first, (first + end) / 2);
      build(2 * node + 1, (first + end) / 2, end);
      low = glm::min(boxes_[2 * node].first, boxes_[2 * node + 1].first);
      high = glm::max(boxes_[2 * node].second, boxes_[2 * node + 1].second);
      return;
    }
    low = high = triangles_[first][0];
    for (size_t i = first; i < end; ++i) {
      for (const glm::vec3& corner : triangles_[i]) {
        low = glm::min(low, corner);
        high = glm::max(high, corner);
      }
    }
  }

  float squared_gap(size_t node, const glm::vec3& point) const {
    return squared(point - glm::clamp(point, boxes_[node].first, boxes_[node].second));
  }

  void search(size_t node, size_t first, size_t end, Query& query) const {
    if (query.least <= query.enough || squared_gap(node, query.point) >= query.least) return;
    if (end - first <= leaf_triangles) {
      for (size_t i = first; i < end && query.least > query.enough; ++i) {
        const Triangle& triangle = triangles_[i];
        const glm::vec3 nearest = glm::clamp(query.point, glm::min(glm::min(triangle[0], triangle[1]), triangle[2]),
                                             glm::max(glm::max(triangle[0], triangle[1]), triangle[2]));
        if (squared(query.point - nearest) < query.least)
          query.least = std::min(query.least, squared_distance(triangle, query.point));
      }
      return;
    }
    const size_t middle = (first + end) / 2;
    const bool second_is_nearer = squared_gap(2 * node + 1, query.point) < squared_gap(2 * node, query.point);
    if (second_is_nearer) search(2 * node + 1, middle, end, query);
    search(2 * node, first, middle, query);
    if (!second_is_nearer) search(2 * node + 1, middle, end, query);
  }

  std::vector<Triangle> triangles_;
  std::vector<std::pair<glm::vec3, glm::vec3>> boxes_;
};

std::vector<Triangle> triangles_of(const Model& model, int level) {
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  std::vector<Triangle> triangles;
  triangles.reserve(triangles_at(model, level));
  for (const Part& part : model.parts) {
    if (part.level != level) continue;
    const Floats positions = model_positions(part, worlds);
    const auto corner = [&](size_t i) { return glm::vec3(vector_at(positions, part.indices[i])); };
    for (size_t i = 0; i < part.indices.size(); i += 3) triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
  }
  return triangles;
}

}  // namespace

std::vector<double> level_deviations_m(const Model& model) {
  std::vector<double> deviations{0};
  if (level_count(model) < 2) return deviations;
  // Each place once, with how many of the sampled corners are at it.
  std::map<std::array<float, 3>, size_t> places;
  size_t samples = 0;
  const std::vector<Triangle> finest = triangles_of(model, 0);
  for (size_t i = 0; i < 3 * finest.size(); i += 3 * finest.size() / most_samples + 1, ++samples) {
    const glm::vec3& corner = finest[i / 3][i % 3];
    ++places[{corner.x, corner.y, corner.z}];
  }

  for (int level = 1; level < level_count(model); ++level) {
    const TriangleTree tree(triangles_of(model, level));
    // Only the farthest hundredth matter, so most searches can stop at the first triangle that is near enough.
    std::multiset<float> farthest;
    const size_t kept = samples - samples * 99 / 100;
    for (const auto& [place, count] : places) {
      const float found =
          tree.squared_distance_to({place[0], place[1], place[2]}, farthest.size() == kept ? *farthest.begin() : 0);
      for (size_t repeat = 0; repeat < count && (farthest.size() < kept || found > *farthest.begin()); ++repeat) {
        farthest.insert(found);
        if (farthest.size() > kept) farthest.erase(farthest.begin());
      }
    }
    deviations.push_back(std::sqrt(*farthest.begin()));
  }
  return deviations;
}

}  // namespace bakewell
