#include "geometry/meshes/arrange.h"

#include <algorithm>
#include <map>

#include "core/geometry.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {
namespace {

/// The name without its level, or that of the nearest node above that has more to it than a level.
std::string base_name(const Model& model, int node) {
  for (; node >= 0; node = model.nodes[node].parent) {
    const auto level = parse_level_name(model.nodes[node].name);
    const std::string& name = level ? level->base : model.nodes[node].name;
    if (!name.empty()) return name;
  }
  return "mesh";
}

/// Nodes that only carry a level are replaced. Joints, sockets and all above them stay.
std::vector<bool> nodes_to_keep(const Model& model) {
  std::vector<bool> keep;
  keep.reserve(model.nodes.size());
  for (const ModelNode& node : model.nodes) keep.push_back(!parse_level_name(node.name));
  for (const Part& part : model.parts) keep[part.node] = part.level == Part::no_level;
  for (const Skin& skin : model.skins) {
    for (const int joint : skin.joints) keep[joint] = true;
  }
  for (size_t node = keep.size(); node-- > 0;) {
    if (keep[node] && model.nodes[node].parent >= 0) keep[model.nodes[node].parent] = true;
  }
  return keep;
}

}  // namespace

Model arrange_levels(Model model, std::optional<int> only_level) {
  Model result{.skins = model.skins,
               .materials = model.materials,
               .textures = model.textures,
               .images = std::move(model.images)};
  const std::vector<bool> keep = nodes_to_keep(model);
  std::vector<int> moved(model.nodes.size(), -1);
  for (int node = 0; node < count_of(model.nodes); ++node) {
    if (!keep[node]) continue;
    const ModelNode& old = model.nodes[node];
    moved[node] = count_of(result.nodes);
    result.nodes.push_back(
        {old.name.empty() ? "" : base_name(model, node), old.parent < 0 ? -1 : moved[old.parent], old.local});
  }
  for (Skin& skin : result.skins) {
    for (int& joint : skin.joints) joint = moved[joint];
  }
  std::vector<Part> parts = std::move(model.parts);
  std::erase_if(parts, [&](const Part& part) {
    return part.level == Part::no_level ? only_level.value_or(0) != 0 : part.level != only_level.value_or(part.level);
  });
  std::stable_sort(parts.begin(), parts.end(), [](const Part& a, const Part& b) { return a.level < b.level; });
  // glTF gives a node one skin and one set of morph targets.
  std::map<std::tuple<int, int, int, size_t>, int> carriers;
  for (Part& part : parts) {
    if (part.level == Part::no_level) {
      part.node = moved[part.node];
      continue;
    }
    const auto [carrier, added] =
        carriers.try_emplace({part.node, part.level, part.skin, part.morphs.size()}, count_of(result.nodes));
    if (added) {
      ModelNode node{base_name(model, part.node) + "_LOD" + std::to_string(part.level)};
      // Only its joints move a skinned mesh, so it stands at the top.
      int above = part.skin < 0 ? part.node : -1;
      for (; above >= 0 && !keep[above]; above = model.nodes[above].parent)
        node.local = from_glm(to_glm(model.nodes[above].local) * to_glm(node.local));
      node.parent = above < 0 ? -1 : moved[above];
      result.nodes.push_back(std::move(node));
    }
    part.node = carrier->second;
  }
  result.parts = std::move(parts);
  give_skins_a_root(result);
  return result;
}

void link_levels(Model& model, const std::vector<double>& screen_sizes) {
  const int levels = level_count(model);
  // Namesakes pair up in order.
  std::map<std::pair<std::string, int>, std::vector<int>> by_level;
  for (const Part& part : model.parts) {
    std::vector<int>& nodes = by_level[{base_name(model, part.node), part.level}];
    if (part.level >= 0 && std::find(nodes.begin(), nodes.end(), part.node) == nodes.end()) nodes.push_back(part.node);
  }
  std::map<std::string, size_t> chains;
  for (const auto& [key, nodes] : by_level) chains[key.first] = std::max(chains[key.first], nodes.size());
  for (const auto& [name, count] : chains) {
    for (size_t namesake = 0; namesake < count && levels > 1; ++namesake) {
      std::vector<int> chain;
      for (int level = 0; level < levels; ++level) {
        const std::vector<int>& nodes = by_level[{name, level}];
        // An empty node stands for a level at which this part is not there.
        if (namesake >= nodes.size()) model.nodes.push_back({name + "_LOD" + std::to_string(level)});
        chain.push_back(namesake < nodes.size() ? nodes[namesake] : count_of(model.nodes) - 1);
      }
      ModelNode& first = model.nodes[chain.front()];
      first.lower_levels.assign(chain.begin() + 1, chain.end());
      first.screen_sizes.assign(screen_sizes.begin() + 1, screen_sizes.end());
      first.screen_sizes.push_back(0);
    }
  }
}

void give_skins_a_root(Model& model) {
  const auto top_of = [&](int node) {
    while (model.nodes[node].parent >= 0) node = model.nodes[node].parent;
    return node;
  };
  std::vector<int> tops;
  for (const Skin& skin : model.skins) {
    const bool scattered = std::any_of(skin.joints.begin(), skin.joints.end(),
                                       [&](int joint) { return top_of(joint) != top_of(skin.joints.front()); });
    if (scattered) std::transform(skin.joints.begin(), skin.joints.end(), std::back_inserter(tops), top_of);
  }
  if (tops.empty()) return;
  for (ModelNode& node : model.nodes) node.parent += int{node.parent >= 0};
  for (const int top : tops) model.nodes[top].parent = 0;
  model.nodes.insert(model.nodes.begin(), {"Skeleton"});
  for (Part& part : model.parts) ++part.node;
  for (Skin& skin : model.skins) {
    for (int& joint : skin.joints) ++joint;
  }
  for (Animation& animation : model.animations) {
    for (Channel& channel : animation.channels) ++channel.node;
  }
}

}  // namespace bakewell
