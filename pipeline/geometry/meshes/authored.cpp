#include "geometry/meshes/authored.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/errors.h"
#include "core/geometry.h"
#include "core/groups.h"
#include "core/limits.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {
namespace {

/// The chain that a node belongs to, and its level there.
struct Membership {
  std::string chain;
  std::optional<int> level;
  bool persists = false;
};

Membership membership_of(const Model& model, int start) {
  Membership membership{model.nodes[start].name};
  for (int node = start; node >= 0; node = model.nodes[node].parent) {
    if (is_never_drawn(model.nodes[node].name)) return {"", Part::no_level};
    const auto in_group_at = [&](int level) {
      return Membership{"group " + std::to_string(model.nodes[node].parent), level, true};
    };
    // A group's word counts for more than the names inside it.
    if (model.nodes[node].group_level >= 0) return in_group_at(model.nodes[node].group_level);
    const auto name = parse_level_name(model.nodes[node].name);
    if (!name) continue;
    if (name->base.empty()) return in_group_at(name->level);
    if (!membership.level) membership = {name->base, name->level, model.last_levels_persist};
  }
  return membership;
}

int find_node(const Model& model, const std::string& name) {
  const auto found =
      std::find_if(model.nodes.begin(), model.nodes.end(), [&](const ModelNode& node) { return node.name == name; });
  return found == model.nodes.end() ? -1 : static_cast<int>(found - model.nodes.begin());
}

bool picks_node(const std::string& pattern, const ModelNode& node) {
  const auto level = parse_level_name(node.name);
  return name_matches(pattern, node.name) || (level && name_matches(pattern, level->base));
}

bool is_hidden(const Model& model, int start, const Names& patterns) {
  for (int node = start; node >= 0; node = model.nodes[node].parent) {
    const ModelNode& here = model.nodes[node];
    const bool hides =
        here.visibility == Visibility::hidden_with_children || (here.visibility != Visibility::shown && node == start);
    const auto picks_it = [&](const std::string& pattern) { return pattern != "*" && picks_node(pattern, here); };
    if (std::any_of(patterns.begin(), patterns.end(), picks_it)) return false;
    if (hides && !own_level(here)) return true;
  }
  return false;
}

/// The node of `model` that stands for one of another file: its namesake, or else that of the nearest above it.
int namesake_of(const Model& model, const Model& other, int start) {
  for (int node = start; node >= 0; node = other.nodes[node].parent) {
    const std::string name = base_name(other, node);
    // The second of that name in one file goes with the second in the other.
    int earlier = 0;
    for (int before = 0; before < node; ++before) earlier += int{base_name(other, before) == name};
    for (int own = 0; own < count_of(model.nodes); ++own) {
      if (base_name(model, own) == name && earlier-- == 0) return own;
    }
  }
  return -1;
}

std::vector<int> drawn_nodes(const Model& model) {
  std::vector<int> nodes;
  for (const Part& part : model.parts) {
    if (part.level != Part::no_level) nodes.push_back(part.node);
  }
  sort_unique(nodes);
  return nodes;
}

/// Only the meshes of a lower level's file are taken, so whatever else it adds to level 0's is a loss.
void note_nodes_left_behind(Model& model, const Model& level, const std::map<int, int>& holders) {
  std::vector<bool> has_child(level.nodes.size());
  for (const ModelNode& node : level.nodes) {
    if (node.parent >= 0) has_child[node.parent] = true;
  }
  for (int node = 0; node < count_of(level.nodes); ++node) {
    const ModelNode& own = level.nodes[node];
    const int twin = holders.contains(node) ? holders.at(node) : find_node(model, own.name);
    const ModelNode other = twin < 0 ? ModelNode{} : model.nodes[twin];
    const auto adds = [&](std::string ModelNode::*json) { return !(own.*json).empty() && own.*json != other.*json; };
    const bool is_new_leaf = twin < 0 && !holders.contains(node) && !has_child[node];
    if (is_new_leaf || adds(&ModelNode::extras_json) || adds(&ModelNode::light_json) || adds(&ModelNode::camera_json))
      model.losses.push_back({"what the file of a lower level has beside its meshes", own.name,
                              "Put collision, sockets, lights and extras in the file of level 0."});
  }
}

}  // namespace

std::optional<int> own_level(const ModelNode& node) {
  if (node.group_level >= 0) return node.group_level;
  const auto name = parse_level_name(node.name);
  return name ? std::optional(name->level) : std::nullopt;
}

std::string base_name(const Model& model, int node) {
  for (; node >= 0; node = model.nodes[node].parent) {
    const auto level = parse_level_name(model.nodes[node].name);
    const std::string& name = level ? level->base : model.nodes[node].name;
    if (!name.empty()) return name;
  }
  return "mesh";
}

std::optional<std::string> select_nodes(Model& model, const Names& patterns) {
  if (patterns.empty()) return std::nullopt;
  const auto picks = [&](const std::string& pattern, int node) {
    while (node >= 0 && !picks_node(pattern, model.nodes[node])) node = model.nodes[node].parent;
    return node >= 0;
  };
  for (const std::string& pattern : patterns) {
    const auto is_picked = [&](const Part& part) { return picks(pattern, part.node); };
    if (std::none_of(model.parts.begin(), model.parts.end(), is_picked)) return pattern;
  }
  const auto is_left_out = [&](int node) {
    return std::none_of(patterns.begin(), patterns.end(),
                        [&](const std::string& pattern) { return picks(pattern, node); });
  };
  std::erase_if(model.parts, [&](const Part& part) { return is_left_out(part.node); });
  for (int node = 0; node < count_of(model.nodes); ++node) {
    if (!is_left_out(node)) continue;
    model.nodes[node].losses.clear();
    model.nodes[node].light_json.clear();
    model.nodes[node].camera_json.clear();
  }
  return std::nullopt;
}

void drop_hidden(Model& model, const Names& patterns) {
  constexpr const char* remedy = "Show or delete what is hidden, or pick what you want with `nodes`.";
  const auto is_drawn = [&](const Part& part) { return membership_of(model, part.node).level != Part::no_level; };
  const auto is_shown = [&](const Part& part) { return is_drawn(part) && !is_hidden(model, part.node, patterns); };
  // A file with all hidden would otherwise give nothing.
  const bool keeps_all = std::none_of(model.parts.begin(), model.parts.end(), is_shown);
  std::erase_if(model.parts, [&](const Part& part) {
    if (!is_drawn(part) || is_shown(part)) return false;
    model.losses.push_back({keeps_all ? "the hiding of meshes" : "hidden meshes", model.nodes[part.node].name, remedy});
    if (!keeps_all) model.nodes[part.node].losses.clear();
    return !keeps_all;
  });
  for (int node = 0; node < count_of(model.nodes); ++node) {
    if (model.nodes[node].light_json.empty() || !is_hidden(model, node, patterns)) continue;
    model.losses.push_back({"hidden lights", model.nodes[node].name, remedy});
    model.nodes[node].light_json.clear();
  }
}

void assign_levels(Model& model) {
  std::vector<Membership> members;
  std::vector<int> numbers;
  std::map<std::string, std::vector<int>> chains;
  for (const Part& part : model.parts) {
    const Membership& member = members.emplace_back(membership_of(model, part.node));
    if (member.level >= 0) chains[member.chain].push_back(member.level.value_or(0));
  }
  for (Membership& member : members) {
    // `Body` beside `Body_LOD1` is its level 0.
    if (!member.level && chains.contains(member.chain) && !contains(chains[member.chain], 0)) member.level = 0;
    if (member.level >= 0) numbers.push_back(member.level.value_or(0));
  }
  if (numbers.empty()) numbers.push_back(0);
  sort_unique(numbers);

  std::vector<Part> parts;
  for (size_t i = 0; i < members.size(); ++i) {
    const Membership& member = members[i];
    if (member.level == Part::no_level) parts.emplace_back(model.parts[i]).level = Part::no_level;
    const std::vector<int>& chain = chains[member.chain];
    const bool goes_on = member.persists && member.level == *std::max_element(chain.begin(), chain.end());
    for (int level = 0; level < count_of(numbers); ++level) {
      if (!member.level || member.level == numbers[level] || (goes_on && member.level < numbers[level]))
        parts.emplace_back(model.parts[i]).level = level;
    }
  }
  model.parts = std::move(parts);
}

void append_level(Model& model, const Model& level) {
  const int number = level_count(model);
  const std::vector<glm::dmat4> worlds = world_matrices(level);
  const int first_mesh = count_of(model.meshes);
  append(model.meshes, level.meshes);
  std::map<int, int> holders;
  for (const Part& part : level.parts) {
    if (part.level == 0 && !holders.contains(part.node)) holders[part.node] = namesake_of(model, level, part.node);
  }
  const std::vector<int> own_holders = drawn_nodes(model);
  // One mesh stands for the other, whatever they are called.
  const bool is_one_for_one = holders.size() == 1 && own_holders.size() == 1;
  if (is_one_for_one) holders.begin()->second = own_holders.front();
  note_nodes_left_behind(model, level, holders);
  for (auto& [node, holder] : holders) {
    if (is_one_for_one || (holder >= 0 && base_name(model, holder) == base_name(level, node))) continue;
    model.nodes.push_back({level_name(base_name(level, node), number), holder});
    holder = count_of(model.nodes) - 1;
  }
  const std::vector<glm::dmat4> own_worlds = world_matrices(model);

  for (Part part : level.parts) {
    if (part.level > 0)
      model.losses.push_back(
          {"further levels in the file of a lower level", level.nodes[part.node].name, "Give each level a file."});
    if (part.level != 0) continue;
    const int holder = holders.at(part.node);
    if (part.skin < 0 && own_worlds[holder] != worlds[part.node])
      transform_part(part, glm::inverse(own_worlds[holder]) * worlds[part.node]);
    if (!all_finite(part.positions))
      throw FormatError("its node '" + model.nodes[holder].name + "' is scaled to nothing");
    if (part.skin >= 0) {
      Skin skin = level.skins[part.skin];
      for (int& joint : skin.joints) {
        const std::string& name = level.nodes[joint].name;
        joint = find_node(model, name);
        if (joint < 0) throw FormatError("its bone '" + name + "' is not in the file of level 0");
      }
      part.skin = count_of(model.skins);
      model.skins.push_back(std::move(skin));
    }
    part.node = holder;
    if (part.mesh >= 0) part.mesh += first_mesh;
    part.level = number;
    model.parts.push_back(std::move(part));
  }
}

int level_count(const Model& model) {
  int count = 0;
  for (const Part& part : model.parts) count = std::max(count, part.level + 1);
  return count;
}

size_t triangles_at(const Model& model, int level) {
  size_t triangles = 0;
  for (const Part& part : model.parts) triangles += part.level == level ? part.triangle_count() : 0;
  return triangles;
}

void check_triangle_limit(double triangles) {
  if (triangles > most_triangles)
    throw FormatError(fmt::format("it has over {} triangles, which is the limit; split it", most_triangles));
}

}  // namespace bakewell
