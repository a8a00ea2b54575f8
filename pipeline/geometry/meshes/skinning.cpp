#include "geometry/meshes/skinning.h"

#include <map>

#include "core/errors.h"
#include "core/groups.h"
#include "geometry/meshes/skeleton.h"

namespace bakewell {
namespace {

// A bone with less weight than this moves a vertex by under a millimetre, when it moves by a metre.
constexpr float least_weight_that_shows = 0.001F;

using Influences = std::vector<std::pair<uint32_t, float>>;

void add_influence(Influences& list, uint32_t joint, float weight) {
  if (!(weight > 0)) return;
  const auto same = std::find_if(list.begin(), list.end(), [&](const auto& item) { return item.first == joint; });
  (same == list.end() ? list.emplace_back(joint, 0.0F) : *same).second += weight;
}

void sort_heaviest_first(Influences& list) {
  std::sort(list.begin(), list.end(),
            [](const auto& a, const auto& b) { return std::pair(-a.second, a.first) < std::pair(-b.second, b.first); });
}

void store_influences(Influences& list, size_t vertex, size_t influences, std::vector<uint32_t>& joints,
                      Floats& weights) {
  if (list.empty()) list.emplace_back(0, 1.0F);
  list.resize(influences);
  double total = 0;
  for (const auto& item : list) total += item.second;
  for (size_t k = 0; k < influences; ++k) {
    joints[vertex * influences + k] = list[k].first;
    weights[vertex * influences + k] = static_cast<float>(list[k].second / total);
  }
}

Names bones_at(const Model& model, int level, bool with_ancestors) {
  Names names;
  for (const Part& part : model.parts) {
    if (part.level != level) continue;
    for (int node : weighted_nodes(model, part)) {
      for (; node >= 0; node = with_ancestors ? model.nodes[node].parent : -1) names.push_back(model.nodes[node].name);
    }
  }
  sort_unique(names);
  return names;
}

/// Where a skin's vertices are when its joints are at their bind pose.
glm::dmat4 bind_placement(const Skin& skin, const std::vector<int>& weighted, const std::vector<glm::dmat4>& worlds,
                          const glm::dmat4& assumed) {
  std::map<int, glm::dmat4> placements;
  for (size_t joint = 0; joint < skin.joints.size(); ++joint) {
    if (contains(weighted, skin.joints[joint]))
      placements[skin.joints[joint]] = worlds[skin.joints[joint]] * to_glm(skin.inverse_binds[joint]);
  }
  if (placements.empty()) return assumed;
  const glm::dmat4 top = placements.begin()->second;
  const auto is_like_top = [&](const glm::dmat4& other) {
    for (int column = 0; column < 4; ++column) {
      if (glm::length(other[column] - top[column]) > 1e-3 * (column < 3 ? scale_of(top) : 1)) return false;
    }
    return true;
  };
  if (is_like_top(assumed)) return assumed;
  // Joints that all agree were saved at the bind pose. Otherwise the file is posed, and only their scale tells.
  const bool agree =
      std::all_of(placements.begin(), placements.end(), [&](const auto& entry) { return is_like_top(entry.second); });
  return agree || std::abs(std::log(scale_of(top) / scale_of(assumed))) > 0.5 ? top : assumed;
}

}  // namespace

int normalise_weights(Part& part, int most_influences, const std::string& node_name, WeightFaults& faults) {
  const size_t count = part.vertex_count();
  const size_t width = part.influence_count();
  const auto kept = std::min(width, static_cast<size_t>(most_influences));
  const size_t influences = kept > 4 ? 8 : 4;
  std::vector<uint32_t> joints(count * influences);
  Floats weights(count * influences);
  int clipped = 0;
  Influences list;
  for (size_t vertex = 0; vertex < count; ++vertex) {
    list.clear();
    for (size_t i = vertex * width; i < (vertex + 1) * width; ++i) add_influence(list, part.joints[i], part.weights[i]);
    if (list.empty() && ++faults.unweighted == 1) faults.first_node = node_name;
    sort_heaviest_first(list);
    if (list.size() > kept) {
      clipped += int{list[kept].second >= least_weight_that_shows};
      list.resize(kept);
    }
    store_influences(list, vertex, influences, joints, weights);
  }
  part.joints = std::move(joints);
  part.weights = std::move(weights);
  return clipped;
}

void settle_bind_pose(Model& model, bool skins_follow_nodes) {
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  for (int number = 0; number < count_of(model.skins); ++number) {
    std::vector<int> weighted;
    glm::dmat4 assumed(1);
    for (const Part& part : model.parts) {
      if (part.skin != number) continue;
      append(weighted, weighted_nodes(model, part));
      if (skins_follow_nodes) assumed = worlds[part.node];
    }
    const glm::dmat4 placement = bind_placement(model.skins[number], weighted, worlds, assumed);
    if (placement == glm::dmat4(1)) continue;
    if (!(scale_of(placement) > 0)) throw FormatError("its skeleton is scaled to nothing");
    for (Matrix& matrix : model.skins[number].inverse_binds)
      matrix = from_glm(to_glm(matrix) * glm::inverse(placement));
    for (Part& part : model.parts) {
      if (part.skin == number) transform_part(part, placement);
    }
  }
}

bool has_skin(const Model& model, int level) {
  return std::any_of(model.parts.begin(), model.parts.end(),
                     [&](const Part& part) { return part.level == level && part.skin >= 0; });
}

std::vector<int> weighted_nodes(const Model& model, const Part& part) {
  if (part.skin < 0) return {};
  const Skin& skin = model.skins[part.skin];
  std::vector<bool> used(skin.joints.size());
  for (size_t i = 0; i < part.weights.size(); ++i) used[part.joints[i]] = used[part.joints[i]] || part.weights[i] > 0;
  std::vector<int> nodes;
  for (size_t joint = 0; joint < used.size(); ++joint) {
    if (used[joint]) nodes.push_back(skin.joints[joint]);
  }
  return nodes;
}

Names weighted_bones(const Model& model, int level) { return bones_at(model, level, false); }
Names needed_bones(const Model& model, int level) { return bones_at(model, level, true); }

Names bones_under(const Model& model, const Names& patterns) {
  Names names;
  std::vector<bool> under;
  for (const ModelNode& node : model.nodes) {
    under.push_back((node.parent >= 0 && under[node.parent]) ||
                    std::any_of(patterns.begin(), patterns.end(),
                                [&](const std::string& pattern) { return name_matches(pattern, node.name); }));
    if (under.back()) names.push_back(node.name);
  }
  sort_unique(names);
  return names;
}

void move_weights_up(Model& model, Part& part, const Names& dropped) {
  if (part.skin < 0 || dropped.empty()) return;
  Skin& skin = model.skins[part.skin];
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  std::vector<uint32_t> heirs;
  for (size_t joint = 0, count = skin.joints.size(); joint < count; ++joint) {
    const int node = skin.joints[joint];
    int heir = node;
    while (heir >= 0 && contains(dropped, model.nodes[heir].name)) heir = model.nodes[heir].parent;
    if (heir < 0) heir = node;
    heirs.push_back(
        static_cast<uint32_t>(std::find(skin.joints.begin(), skin.joints.end(), heir) - skin.joints.begin()));
    if (heirs.back() < skin.joints.size()) continue;
    skin.joints.push_back(heir);
    skin.inverse_binds.push_back(
        from_glm(glm::inverse(worlds[heir]) * worlds[node] * to_glm(skin.inverse_binds[joint])));
  }
  Influences list;
  const size_t influences = part.influence_count();
  for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
    list.clear();
    for (size_t i = vertex * influences; i < (vertex + 1) * influences; ++i)
      add_influence(list, heirs[part.joints[i]], part.weights[i]);
    sort_heaviest_first(list);
    store_influences(list, vertex, influences, part.joints, part.weights);
  }
}

}  // namespace bakewell
