#include "geometry/meshes/arrange.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include "core/geometry.h"
#include "core/groups.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/nodes.h"

namespace bakewell {
namespace {

using Levels = std::set<int>;

std::vector<bool> animated_nodes(const Model& model) {
  std::vector<bool> animated(model.nodes.size());
  for (const Animation& animation : model.animations) {
    for (const Channel& channel : animation.channels)
      animated[channel.node] = animated[channel.node] || channel.target != Channel::Target::weights;
  }
  return animated;
}

/// Nodes that only carried a level which is gone serve nothing.
void drop_empty_levels(Model& model) {
  std::vector<bool> keep;
  keep.reserve(model.nodes.size());
  for (const ModelNode& node : model.nodes) {
    keep.push_back(!own_level(node) || !node.camera_json.empty() || !node.light_json.empty());
  }
  for (const Part& part : model.parts) keep[part.node] = true;
  for (const Skin& skin : model.skins) {
    for (const int joint : skin.joints) keep[joint] = true;
  }
  for (size_t node = keep.size(); node-- > 0;) {
    if (keep[node] && model.nodes[node].parent >= 0) keep[model.nodes[node].parent] = true;
  }
  keep_nodes(model, keep);
}

/// `Rock_LOD1` beside `Rock` goes under it, so that all its levels are together and it keeps its name.
void gather_under_namesakes(Model& model) {
  const std::vector<bool> animated = animated_nodes(model);
  std::map<std::pair<int, std::string>, int> plain_nodes;
  for (const Part& part : model.parts) {
    const ModelNode& node = model.nodes[part.node];
    if (part.level == 0 && !own_level(node)) plain_nodes.try_emplace({node.parent, node.name}, part.node);
  }
  for (Part& part : model.parts) {
    const ModelNode& node = model.nodes[part.node];
    if (part.level <= 0 || !own_level(node) || animated[part.node] || !node.extras_json.empty()) continue;
    const auto plain = plain_nodes.find({node.parent, base_name(model, part.node)});
    if (plain != plain_nodes.end() && model.nodes[plain->second].local == node.local) part.node = plain->second;
  }
}

/// For each node, the levels of the drawn parts on it and below it.
std::vector<Levels> levels_below(const Model& model) {
  std::vector<Levels> levels(model.nodes.size());
  for (const Part& part : model.parts) {
    if (part.level != Part::no_level) levels[part.node].insert(part.level);
  }
  for (size_t node = levels.size(); node-- > 0;) {
    if (const int parent = model.nodes[node].parent; parent >= 0)
      levels[parent].insert(levels[node].begin(), levels[node].end());
  }
  return levels;
}

bool is_in_authored_level(const Model& model, int node) {
  while (node >= 0 && !own_level(model.nodes[node])) node = model.nodes[node].parent;
  return node >= 0;
}

/// Names the nodes that are one level for that level, and takes the level out of every other's name.
/// Returns which are one level.
std::vector<bool> rename_authored_levels(Model& model) {
  const std::vector<Levels> levels = levels_below(model);
  std::vector<bool> has_part(model.nodes.size());
  for (const Part& part : model.parts) has_part[part.node] = has_part[part.node] || part.level != Part::no_level;
  std::vector<bool> is_one_level;
  Names names;
  for (int node = 0; node < count_of(model.nodes); ++node) {
    const std::string& name = model.nodes[node].name;
    const bool is_named = parse_level_name(name) && !is_never_drawn(name) && !levels[node].empty();
    is_one_level.push_back(levels[node].size() == 1 && is_in_authored_level(model, node));
    if (is_one_level.back() && (has_part[node] || is_named)) {
      names.push_back(level_name(base_name(model, node), *levels[node].begin()));
    } else {
      names.push_back(is_named ? base_name(model, node) : name);
    }
  }
  for (size_t node = 0; node < names.size(); ++node) model.nodes[node].name = names[node];
  return is_one_level;
}

/// Each channel of morph weights goes to the nodes that now carry those morphs.
void retarget_weights(Model& model, const std::multimap<int, int>& morph_carriers) {
  for (Animation& animation : model.animations) {
    std::vector<Channel> channels;
    for (Channel& channel : animation.channels) {
      if (channel.target != Channel::Target::weights) {
        channels.push_back(std::move(channel));
        continue;
      }
      for (auto [entry, end] = morph_carriers.equal_range(channel.node); entry != end; ++entry)
        channels.emplace_back(channel).node = entry->second;
    }
    animation.channels = std::move(channels);
  }
  std::erase_if(model.animations, [](const Animation& animation) { return animation.channels.empty(); });
}

/// Moves parts to new nodes under their own, unless that may carry them itself.
void hang_parts(Model& model, const std::vector<bool>& carries_itself, bool names_levels) {
  // glTF gives a node one skin and one set of morph targets.
  std::map<std::tuple<int, int, int, size_t>, int> carriers;
  std::set<int> taken;
  std::multimap<int, int> morph_carriers;
  for (Part& part : model.parts) {
    const auto [carrier, added] =
        carriers.try_emplace({part.node, part.level, part.skin, part.morphs.size()}, part.node);
    const bool is_named = names_levels && part.level != Part::no_level;
    const bool may_stay = !is_named || carries_itself[part.node];
    if (added && !(may_stay && taken.insert(part.node).second)) {
      carrier->second = count_of(model.nodes);
      const std::string name =
          is_named ? level_name(base_name(model, part.node), part.level) : model.nodes[part.node].name;
      model.nodes.push_back({name, part.node});
    }
    if (added && !part.morphs.empty()) morph_carriers.emplace(part.node, carrier->second);
    part.node = carrier->second;
  }
  retarget_weights(model, morph_carriers);
}

/// The node under which a chain stands. A group that is one level, and does not move its children, is passed over.
int parent_of_chain(const Model& model, int node, const std::vector<bool>& is_plain_group) {
  int parent = model.nodes[node].parent;
  while (parent >= 0 && is_plain_group[parent]) parent = model.nodes[parent].parent;
  return parent;
}

using Chain = std::map<int, int>;

/// The nodes that stand for each other, by level. Namesakes pair up in order.
std::vector<Chain> chains_of(const Model& model) {
  const std::vector<bool> animated = animated_nodes(model);
  std::vector<bool> is_plain_group;
  for (size_t node = 0; node < model.nodes.size(); ++node) {
    const ModelNode& here = model.nodes[node];
    is_plain_group.push_back(parse_level_name(here.name) && here.local == Transform{} && !animated[node]);
  }
  for (const Part& part : model.parts) is_plain_group[part.node] = false;

  std::map<std::pair<int, std::string>, std::vector<Chain>> by_place;
  std::set<int> seen;
  for (const Part& part : model.parts) {
    if (part.level == Part::no_level || !seen.insert(part.node).second) continue;
    const ModelNode& node = model.nodes[part.node];
    // The first level of `Wall-col` is named otherwise than the rest.
    const bool is_of_parent = node.parent >= 0 && node.name == level_name(model.nodes[node.parent].name, part.level);
    const std::string name = node.group_level >= 0 || is_of_parent ? "" : base_name(model, part.node);
    std::vector<Chain>& chains = by_place[{parent_of_chain(model, part.node, is_plain_group), name}];
    const auto open =
        std::find_if(chains.begin(), chains.end(), [&](const Chain& chain) { return !chain.contains(part.level); });
    (open == chains.end() ? chains.emplace_back() : *open)[part.level] = part.node;
  }
  std::vector<Chain> chains;
  for (const auto& entry : by_place) append(chains, entry.second);
  return chains;
}

}  // namespace

Model arrange_levels(Model model, const Arrangement& arrangement) {
  const bool names_levels = level_count(model) > 1 || arrangement.names_only_level;
  std::stable_sort(model.parts.begin(), model.parts.end(),
                   [](const Part& a, const Part& b) { return a.level < b.level; });
  if (names_levels) gather_under_namesakes(model);
  drop_empty_levels(model);
  hang_parts(model, names_levels ? rename_authored_levels(model) : std::vector<bool>{}, names_levels);
  if (const auto level = arrangement.only_level) {
    std::erase_if(model.parts, [&](const Part& part) { return std::max(part.level, 0) != *level; });
    drop_empty_levels(model);
    // Again, for the channels of morphs that went with their level.
    hang_parts(model, {}, false);
  }
  give_skins_a_root(model);
  return model;
}

void link_levels(Model& model, const std::vector<double>& screen_sizes) {
  const int levels = level_count(model);
  if (levels < 2) return;
  for (Chain& chain : chains_of(model)) {
    const int present = chain.begin()->second;
    for (int level = 0; level < levels; ++level) {
      // An empty node stands for a level at which this part is not there.
      if (chain.try_emplace(level, count_of(model.nodes)).second)
        model.nodes.push_back({level_name(base_name(model, present), level), model.nodes[present].parent});
      if (level > 0) model.nodes[chain[0]].lower_levels.push_back(chain[level]);
    }
    ModelNode& first = model.nodes[chain[0]];
    first.screen_sizes.assign(screen_sizes.begin() + 1, screen_sizes.end());
    first.screen_sizes.push_back(0);
  }
}

}  // namespace bakewell
