#pragma once

#include "geometry/meshes/model.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {

glm::dvec3 unit_or_zero(const glm::dvec3& vector);
double corner_angle_rad(const glm::dvec3& one_edge, const glm::dvec3& other_edge);

/// For a part that has no normals. Faces that meet at more than `crease_deg` get a hard edge, so 0 is flat shading.
/// Each corner becomes a vertex, to be welded afterwards.
void generate_normals(Part& part, double crease_deg);

/// For a part that has normals. Gives them to each morph that has none, by turning them as the faces round them turn.
void generate_morph_normals(Part& part);

}  // namespace bakewell
