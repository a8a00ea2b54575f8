#pragma once

#include <optional>
#include <string>

// What engines read into the name of a node.

namespace bakewell {

/// `Body_LOD2`, in any letter case, is level 2 of `Body`. An FBX group's `LOD_2` has an empty base.
struct LevelName {
  std::string base;
  int level = 0;
};

std::optional<LevelName> parse_level_name(const std::string& name);

/// `Body_LOD2`. If the base asks Godot for collision, as `Wall-col` does, level 0 asks for it, and the rest do not.
std::string level_name(const std::string& base, int level);

/// Whether an engine takes what has that name for collision, a socket or the like, and does not draw it.
bool is_never_drawn(const std::string& name);
/// Whether an engine makes collision of it, whether or not it draws it too.
bool asks_for_collision(const std::string& name);

/// A name that no importer reads anything into. `parked_vehicle_0` becomes `parked_vehicle_0_node`, and most stay.
std::string plain_node_name(std::string name);

}  // namespace bakewell
