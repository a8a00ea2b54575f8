#include "geometry/meshes/authored.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/errors.h"
#include "core/groups.h"
#include "core/limits.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {
namespace {

bool passes_through(const std::string& name) {
  const std::string lower = lower_case(name);
  const auto any = [](std::initializer_list<std::string_view> marks, const auto& test) {
    return std::any_of(marks.begin(), marks.end(), test);
  };
  return any({"ucx_", "ubx_", "ucp_", "usp_", "mcdcx_", "socket_"},
             [&](std::string_view mark) { return lower.starts_with(mark); }) ||
         any({"-colonly", "-convcolonly", "_colonly", "-navmesh", "-occonly"},
             [&](std::string_view mark) { return lower.ends_with(mark); });
}

/// The chain that a node belongs to, and its level there.
struct Membership {
  std::string chain;
  std::optional<int> level;
  bool persists = false;
};

Membership membership_of(const Model& model, int start) {
  Membership membership{model.nodes[start].name};
  for (int node = start; node >= 0; node = model.nodes[node].parent) {
    if (passes_through(model.nodes[node].name)) return {"", Part::no_level};
    const auto name = parse_level_name(model.nodes[node].name);
    if (!name) continue;
    const bool in_group = name->base.empty();
    // A group's word counts for more than the names inside it.
    if (in_group) return {"group " + std::to_string(model.nodes[node].parent), name->level, true};
    if (!membership.level) membership = {name->base, name->level, model.last_levels_persist};
  }
  return membership;
}

int find_node(const Model& model, const std::string& name) {
  const auto found =
      std::find_if(model.nodes.begin(), model.nodes.end(), [&](const ModelNode& node) { return node.name == name; });
  return found == model.nodes.end() ? -1 : static_cast<int>(found - model.nodes.begin());
}

}  // namespace

std::optional<LevelName> parse_level_name(const std::string& name) {
  std::string rest = lower_case(name);
  // Blender tells namesakes apart as Body_LOD1.001.
  if (rest.size() > 4 && rest[rest.size() - 4] == '.' && parse_number(rest.substr(rest.size() - 3)))
    rest.resize(rest.size() - 4);
  const size_t digits_at = rest.find_last_not_of("0123456789") + 1;
  if (digits_at == rest.size() || rest.size() - digits_at > 2) return std::nullopt;
  const int level = std::stoi(rest.substr(digits_at));
  rest.resize(digits_at);
  if (rest == "lod" || rest == "lod_") return LevelName{"", level};
  for (const std::string_view mark : {"_lod", "_lod_"}) {
    if (rest.ends_with(mark)) return LevelName{name.substr(0, rest.size() - mark.size()), level};
  }
  return std::nullopt;
}

std::optional<std::string> select_nodes(Model& model, const Names& patterns) {
  if (patterns.empty()) return std::nullopt;
  const auto picks = [&](const std::string& pattern, const Part& part) {
    for (int node = part.node; node >= 0; node = model.nodes[node].parent) {
      const auto level = parse_level_name(model.nodes[node].name);
      if (name_matches(pattern, model.nodes[node].name) || (level && name_matches(pattern, level->base))) return true;
    }
    return false;
  };
  for (const std::string& pattern : patterns) {
    if (std::none_of(model.parts.begin(), model.parts.end(), [&](const Part& part) { return picks(pattern, part); }))
      return pattern;
  }
  std::erase_if(model.parts, [&](const Part& part) {
    return std::none_of(patterns.begin(), patterns.end(),
                        [&](const std::string& pattern) { return picks(pattern, part); });
  });
  return std::nullopt;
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

  for (Part part : level.parts) {
    if (part.level != 0) continue;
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
    model.nodes.push_back({level.nodes[part.node].name, -1, from_glm(worlds[part.node])});
    part.node = count_of(model.nodes) - 1;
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
