#pragma once

#include <optional>
#include <string>
#include "core/text.h"
#include "geometry/meshes/model.h"
#include "geometry/meshes/node_names.h"

namespace bakewell {

/// Throws FormatError if a model has more triangles than Bakewell takes.
void check_triangle_limit(double triangles);

/// The level that a node says it is, by its name or by its place in an LOD group.
std::optional<int> own_level(const ModelNode& node);
/// A node's name without its level, or that of the nearest node above that has more to it than a level.
std::string base_name(const Model& model, int node);

/// Keeps the parts on or under the nodes whose names match. Returns a pattern that matches nothing, if there is one.
std::optional<std::string> select_nodes(Model& model, const Names& patterns);

/// Takes out the meshes and lights that the artist has hidden, and notes that as a loss. Collision shapes and levels
/// are hidden as a matter of course, so they stay, and so does a node that one of the patterns picks.
void drop_hidden(Model& model, const Names& patterns);

/// Sets each part's level from its nodes. A part with no level of its own is copied into every level.
void assign_levels(Model& model);

/// Adds the parts of another file as one more level, on the nodes of the same names. Their bones are found by name too.
/// Throws FormatError if one is absent.
void append_level(Model& model, const Model& level);

int level_count(const Model& model);
size_t triangles_at(const Model& model, int level);

}  // namespace bakewell
