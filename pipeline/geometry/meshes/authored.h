#pragma once

#include <optional>
#include <string>

#include "core/text.h"
#include "geometry/meshes/model.h"

namespace bakewell {

/// Throws FormatError if a model has more triangles than Bakewell takes.
void check_triangle_limit(double triangles);

/// `Body_LOD2`, in any letter case, is level 2 of `Body`. An FBX group's `LOD_2` has an empty base.
struct LevelName {
  std::string base;
  int level = 0;
};

std::optional<LevelName> parse_level_name(const std::string& name);

/// Keeps the parts on or under the nodes whose names match. Returns a pattern that matches nothing, if there is one.
std::optional<std::string> select_nodes(Model& model, const Names& patterns);

/// Sets each part's level from the names of its nodes. A part with no level of its own is copied into every level.
void assign_levels(Model& model);

/// Adds the parts of another file as one more level. Their bones are found by name. Throws FormatError if one is
/// absent.
void append_level(Model& model, const Model& level);

int level_count(const Model& model);
size_t triangles_at(const Model& model, int level);

}  // namespace bakewell
