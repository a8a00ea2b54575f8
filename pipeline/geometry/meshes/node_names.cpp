#include "geometry/meshes/node_names.h"

#include <algorithm>
#include <array>
#include <string_view>
#include "core/text.h"

namespace bakewell {
namespace {

/// Blender tells namesakes apart as Body_LOD1.001.
std::string without_serial(const std::string& name) {
  const bool has_serial = name.size() > 4 && name[name.size() - 4] == '.' && parse_number(name.substr(name.size() - 3));
  return has_serial ? name.substr(0, name.size() - 4) : name;
}

/// Where a name has one of Godot's hints: after `$` anywhere, or after `-` or `_` with only numbers behind it.
std::optional<size_t> find_godot_hint(const std::string& name, const std::string& hint) {
  const std::string lower = lower_case(name);
  if (const size_t at = lower.find("$" + hint); at != std::string::npos) return at;
  const std::string stem = lower.substr(0, lower.find_last_not_of("0123456789._ ") + 1);
  if (stem.ends_with("-" + hint) || stem.ends_with("_" + hint)) return stem.size() - hint.size() - 1;
  return std::nullopt;
}

bool has_godot_hint(const std::string& name, std::initializer_list<const char*> hints) {
  return std::any_of(hints.begin(), hints.end(),
                     [&](const char* hint) { return find_godot_hint(name, hint).has_value(); });
}

/// Of Unreal's.
bool has_collision_prefix(const std::string& name) {
  constexpr std::array prefixes{"ucx_", "ubx_", "ucp_", "usp_", "mcdcx_"};
  const std::string lower = lower_case(name);
  return std::any_of(prefixes.begin(), prefixes.end(), [&](const char* prefix) { return lower.starts_with(prefix); });
}

/// In capitals only, as `Socket_Wall` is a prop.
bool is_socket(const std::string& name) { return name.starts_with("SOCKET_"); }

}  // namespace

std::optional<LevelName> parse_level_name(const std::string& name) {
  std::string rest = lower_case(without_serial(name));
  // `Wall_LOD1-col` is level 1 of `Wall-col`.
  for (const std::string hint : {"-col", "-convcol"}) {
    if (!rest.ends_with(hint)) continue;
    const auto level = parse_level_name(name.substr(0, rest.size() - hint.size()));
    return level ? std::optional(LevelName{level->base + hint, level->level}) : std::nullopt;
  }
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

std::string level_name(const std::string& base, int level) {
  const std::string ending = "_LOD" + std::to_string(level);
  for (const std::string hint : {"col", "convcol"}) {
    // Only this form is surely meant for Godot, and only the one with `$` works before another ending.
    const auto at = find_godot_hint(base, hint);
    if (!at || base[*at] != '-') continue;
    return std::string(base).replace(*at, hint.size() + 1, level == 0 ? "$" + hint : "").append(ending);
  }
  return base + ending;
}

bool is_never_drawn(const std::string& name) {
  return is_socket(name) || has_collision_prefix(name) ||
         has_godot_hint(name, {"colonly", "convcolonly", "navmesh", "occonly"});
}

bool asks_for_collision(const std::string& name) {
  return has_collision_prefix(name) || has_godot_hint(name, {"col", "convcol", "colonly", "convcolonly"});
}

std::string plain_node_name(std::string name) {
  // Godot finds a hint anywhere after this.
  std::replace(name.begin(), name.end(), '$', '_');
  if (is_socket(name) || has_collision_prefix(name)) name.insert(0, "node_");
  const bool has_hint = has_godot_hint(name, {"col", "convcol", "colonly", "convcolonly", "navmesh", "occ", "occonly",
                                              "noimp", "rigid", "vehicle", "wheel"});
  return has_hint || parse_level_name(name) ? name + "_node" : name;
}

}  // namespace bakewell
