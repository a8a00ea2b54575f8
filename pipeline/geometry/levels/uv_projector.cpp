#include "geometry/levels/uv_projector.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>
#include "core/groups.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

// A walk goes on this long after it last came nearer, to get round a bay in its island.
constexpr int walk_patience = 5;
constexpr size_t most_triangles_a_knot = 64;

}  // namespace

UvProjector::UvProjector(const Part& source) : source_(source), tree_(triangles_of({{&source, source.positions}})) {
  Floats corners;
  for (const uint32_t vertex : source.indices) {
    corners.insert(corners.end(), &source.positions[3 * vertex], &source.positions[3 * vertex] + 3);
    // Further sets seldom have seams of their own.
    for (size_t set = 0; set < std::min<size_t>(source.uv_sets.size(), 4); ++set)
      corners.insert(corners.end(), &source.uv_sets[set][2 * vertex], &source.uv_sets[set][2 * vertex] + 2);
  }
  knot_of_ =
      number_alike(corners.data(), source.indices.size(), corners.size() / source.indices.size() * sizeof(float));
  triangles_at_.resize(*std::max_element(knot_of_.begin(), knot_of_.end()) + 1);
  for (uint32_t corner = 0; corner < knot_of_.size(); ++corner) {
    std::vector<uint32_t>& triangles = triangles_at_[knot_of_[corner]];
    if (triangles.size() < most_triangles_a_knot) triangles.push_back(corner / 3);
  }
}

size_t UvProjector::walk(size_t start, const glm::vec3& point, std::optional<size_t> known,
                         std::vector<size_t>& seen) const {
  using Step = std::pair<float, size_t>;
  std::priority_queue<Step, std::vector<Step>, std::greater<>> open;
  Step best{squared_distance(tree_.triangles[start], point), start};
  const size_t mark = ++seen.back();
  open.push(best);
  const auto has_arrived = [&] {
    const glm::vec3 weights = nearest_weights(tree_.triangles[best.second], point);
    return best.first == 0 || std::min({weights.x, weights.y, weights.z}) > 0;
  };
  for (int patience = walk_patience; !open.empty() && patience > 0; --patience) {
    const size_t here = open.top().second;
    open.pop();
    for (size_t corner = 3 * here; corner < 3 * here + 3 && known; ++corner) {
      if (contains(triangles_at_[knot_of_[corner]], *known)) return *known;
    }
    if (here == best.second && has_arrived()) break;
    for (size_t corner = 3 * here; corner < 3 * here + 3; ++corner) {
      for (const uint32_t next : triangles_at_[knot_of_[corner]]) {
        if (std::exchange(seen[next], mark) == mark) continue;
        const Step step{squared_distance(tree_.triangles[next], point), next};
        open.push(step);
        if (step.first >= best.first) continue;
        best = step;
        patience = walk_patience;
      }
    }
  }
  return best.second;
}

Part UvProjector::project(const Part& level) const {
  Part result = with_vertices(level, level.indices);
  result.indices = every_vertex(result.vertex_count());
  // For each triangle the last walk that saw it, and then the count of walks.
  std::vector<size_t> seen(tree_.triangles.size() + 1);
  std::vector<std::optional<size_t>> known(level.vertex_count());
  size_t vertex = 0;
  for (const Triangle& triangle : triangles_of({{&level, level.positions}})) {
    // Any that is as near as a hundredth of an edge will do.
    const glm::vec3 edge = triangle[1] - triangle[0];
    const size_t under = tree_
                             .nearest((triangle[0] + triangle[1] + triangle[2]) / 3.0F, 1e-4F * glm::dot(edge, edge),
                                      normal_of(triangle))
                             .triangle;
    for (const glm::vec3& corner : triangle) {
      const size_t found = walk(under, corner, known[level.indices[vertex]], seen);
      known[level.indices[vertex]] = found;
      const glm::vec3 weights = nearest_weights(tree_.triangles[found], corner);
      const auto blend = [&](const Floats& from, Floats& to, size_t width) {
        for (size_t k = 0; k < width && !from.empty(); ++k) {
          float value = 0;
          for (int i = 0; i < 3; ++i) value += weights[i] * from[width * source_.indices[3 * found + i] + k];
          to[width * vertex + k] = value;
        }
      };
      for (size_t set = 0; set < source_.uv_sets.size(); ++set) blend(source_.uv_sets[set], result.uv_sets[set], 2);
      blend(source_.tangents, result.tangents, 4);
      ++vertex;
    }
  }
  repair_directions(result);
  weld(result);
  return optimised(result, result.indices);
}

}  // namespace bakewell
