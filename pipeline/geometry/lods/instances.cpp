#include "geometry/lods/instances.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include "core/groups.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {
namespace {

bool is_instance_of(const Part& part, const Part& other) {
  const auto has_same_weight = [](const MorphTarget& a, const MorphTarget& b) { return a.weight == b.weight; };
  return part.skin == other.skin && part.positions == other.positions &&
         std::equal(part.morphs.begin(), part.morphs.end(), other.morphs.begin(), other.morphs.end(), has_same_weight);
}

/// One vertex of one instance.
struct PlacedVertex {
  std::array<double, 3> place{};  ///< Rounded.
  uint32_t vertex = 0;            ///< Among all of the distinct parts'.
  int node = 0;
  int mesh = 0;
  std::array<float, 3> own_place{};
  bool is_instanced = false;
};

}  // namespace

Instances::Instances(const Model& model) {
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  const auto size_of = [&](int node) { return std::abs(glm::determinant(glm::dmat3(worlds[node]))); };
  std::vector<const Part*> originals;
  std::map<int, int> parts_on_node;
  // By the source's mesh, and the part's place in it.
  std::map<std::pair<int, int>, size_t> known;
  for (const Part& part : model.parts) {
    if (part.level != 0) continue;
    const size_t first = known.try_emplace({part.mesh, parts_on_node[part.node]++}, parts_.size()).first->second;
    if (part.mesh >= 0 && first < parts_.size() && is_instance_of(part, *originals[first])) {
      copies_[first].push_back({part.node, part.material});
      if (size_of(part.node) > 1.01 * size_of(parts_[first].node)) parts_[first].node = part.node;
      continue;
    }
    originals.push_back(&part);
    parts_.push_back(part);
    copies_.push_back({{part.node, part.material}});
  }
  if (std::any_of(copies_.begin(), copies_.end(), [](const auto& list) { return list.size() > 1; })) lock_joins(model);
}

void Instances::lock_joins(const Model& model) {
  constexpr double grid_m = 1e-4;
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  std::vector<PlacedVertex> placed;
  for (size_t number = 0; number < parts_.size(); ++number) {
    const Part& part = parts_[number];
    for (const Copy& copy : copies_[number]) {
      const glm::dmat4 world = part.skin < 0 ? worlds[copy.node] : glm::dmat4(1);
      for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
        const glm::vec3 own(vector_at(part.positions, vertex));
        const glm::dvec4 place = glm::round(world * glm::dvec4(own, 1) / grid_m);
        placed.push_back({{place.x, place.y, place.z},
                          static_cast<uint32_t>(locks_.size() + vertex),
                          copy.node,
                          part.mesh,
                          {own.x, own.y, own.z},
                          copies_[number].size() > 1});
      }
    }
    locks_.resize(locks_.size() + part.vertex_count());
  }
  std::sort(placed.begin(), placed.end(), [](const auto& a, const auto& b) { return a.place < b.place; });
  for (auto first = placed.begin(), end = first; first != placed.end(); first = end) {
    end = std::find_if(first + 1, placed.end(), [&](const PlacedVertex& other) { return other.place != first->place; });
    // Instances that lie exactly on each other stay so, whatever is done to their mesh.
    const auto is_another = [&](const PlacedVertex& other) {
      return other.node != first->node && (other.mesh != first->mesh || other.own_place != first->own_place);
    };
    const auto is_instanced = [](const PlacedVertex& vertex) { return vertex.is_instanced; };
    if (std::none_of(first, end, is_another) || std::none_of(first, end, is_instanced)) continue;
    std::for_each(first, end, [&](const PlacedVertex& vertex) { locks_[vertex.vertex] = 1; });
  }
}

std::vector<Part> Instances::copies(size_t part, Part level) const {
  std::vector<Part> result(copies_[part].size() - 1, level);
  result.push_back(std::move(level));
  for (size_t i = 0; i < result.size(); ++i) {
    result[i].node = copies_[part][i].node;
    result[i].material = copies_[part][i].material;
  }
  return result;
}

}  // namespace bakewell
