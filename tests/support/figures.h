#pragma once

#include <functional>
#include <string>

#include "geometry/meshes/transforms.h"
#include "tools/sample/shapes.h"

// Variations on the sample's figure and its shirt.

namespace bakewell {

/// Bound again with that bone turned about Z, as after an export from another pose.
Model rebound(Model model, const std::string& bone, double angle_deg);

/// With its skeleton and its vertices that many times as large.
Model enlarged(Model model, double scale);

/// The same in the world, but with its bones in centimetres under a node that is scaled by 0.01.
Model in_centimetres(Model model);

/// Moves the vertices that `is_inside` along their normals.
Model dented(Model model, double distance_m, const std::function<bool(const glm::dvec3&)>& is_inside);

/// The figure's skeleton, with a ball round its head that hangs on that bone and has no skin.
Model make_helmet(double radius_m, const std::string& bone = "head");

/// Adds the other's parts on a node of that name. The two must have the figure's skeleton.
void add_piece(Model& model, const Model& other, const std::string& name, int level = 0);

/// Only the triangles whose first corner `is_inside`, on a node of that name.
Model cut_to(Model model, const std::string& name, const std::function<bool(const glm::dvec3&)>& is_inside);

/// Gives each bone of the clip's model a track that holds its translation, as exporters do.
void bake_translations(const Model& model, Animation& clip);

/// A model of only bones and that clip.
Model clip_file(Model model, const Animation& clip);

}  // namespace bakewell
