#include "meshes/deviation.h"

#include <algorithm>

#include "core/geometry.h"
#include "meshes/authored.h"
#include "meshes/transforms.h"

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
class TriangleTree {
 public:
  explicit TriangleTree(std::vector<Triangle> triangles)
      : triangles_(std::move(triangles)), boxes_(4 * triangles_.size() / leaf_triangles + 4) {
    build(1, 0, triangles_.size());
  }

  double distance_to(const glm::vec3& point) const {
    float least = std::numeric_limits<float>::max();
    search(1, 0, triangles_.size(), point, least);
    return std::sqrt(least);
  }

 private:
  void build(size_t node, size_t first, size_t end) {
    auto& [low, high] = boxes_[node];
    low = high = triangles_[first][0];
    for (size_t i = first; i < end; ++i) {
      for (const glm::vec3& corner : triangles_[i]) {
        low = glm::min(low, corner);
        high = glm::max(high, corner);
      }
    }
    if (end - first <= leaf_triangles) return;
    const glm::vec3 size = high - low;
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    const size_t middle = (first + end) / 2;
    std::nth_element(&triangles_[first], &triangles_[middle], triangles_.data() + end,
                     [&](const Triangle& a, const Triangle& b) { return a[0][axis] < b[0][axis]; });
    build(2 * node, first, middle);
    build(2 * node + 1, middle, end);
  }

  float squared_gap(size_t node, const glm::vec3& point) const {
    return squared(point - glm::clamp(point, boxes_[node].first, boxes_[node].second));
  }

  void search(size_t node, size_t first, size_t end, const glm::vec3& point, float& least) const {
    if (squared_gap(node, point) >= least) return;
    if (end - first <= leaf_triangles) {
      for (size_t i = first; i < end; ++i) least = std::min(least, squared_distance(triangles_[i], point));
      return;
    }
    const size_t middle = (first + end) / 2;
    const bool second_is_nearer = squared_gap(2 * node + 1, point) < squared_gap(2 * node, point);
    if (second_is_nearer) search(2 * node + 1, middle, end, point, least);
    search(2 * node, first, middle, point, least);
    if (!second_is_nearer) search(2 * node + 1, middle, end, point, least);
  }

  std::vector<Triangle> triangles_;
  std::vector<std::pair<glm::vec3, glm::vec3>> boxes_;
};

std::vector<Triangle> triangles_of(const Model& model, int level) {
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  std::vector<Triangle> triangles;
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
  const std::vector<Triangle> finest = triangles_of(model, 0);
  std::vector<double> deviations{0};
  for (int level = 1; level < level_count(model); ++level) {
    const TriangleTree tree(triangles_of(model, level));
    std::vector<double> distances;
    const size_t corners = 3 * finest.size();
    for (size_t i = 0; i < corners; i += corners / most_samples + 1)
      distances.push_back(tree.distance_to(finest[i / 3][i % 3]));
    std::sort(distances.begin(), distances.end());
    deviations.push_back(distances[distances.size() * 99 / 100]);
  }
  return deviations;
}

}  // namespace bakewell
