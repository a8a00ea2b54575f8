#pragma once

#include <map>
#include <vector>

#include "geometry/meshes/shape.h"

namespace bakewell {

struct SurfaceFaults {
  int inside_out_shells = 0;
  int degenerate_triangles = 0;
  int flipped_edges = 0;  ///< Between two faces that face opposite ways.

  int doubled_faces = 0;           ///< Copies of another face, that face the same way.
  int shells_lit_from_within = 0;  ///< Their normals point against their faces.
  int zero_normals = 0;

  int total() const {
    return inside_out_shells + degenerate_triangles + flipped_edges + doubled_faces + shells_lit_from_within +
           zero_normals;
  }
  void add(const SurfaceFaults& more) {
    inside_out_shells += more.inside_out_shells;
    degenerate_triangles += more.degenerate_triangles;
    flipped_edges += more.flipped_edges;
    doubled_faces += more.doubled_faces;
    shells_lit_from_within += more.shells_lit_from_within;
    zero_normals += more.zero_normals;
  }
};

/// A shell is all that hangs together by position. It is inside out if it is closed, or nearly so, and faces inward.
/// One that lies within a sound shell, or round one as an outline does, is meant to.
/// `normals` has the sum of the normals of each triangle's corners, or is empty.
SurfaceFaults find_surface_faults(const std::vector<Triangle>& triangles, const std::vector<glm::vec3>& normals = {});

enum class FaceFault { inside_out, flipped, degenerate, doubled, lit_from_within };

/// The numbers of the triangles that are to be mended, for each fault that they have. At a flipped edge that is the
/// side which faces into a closed shell, and the smaller side of an open one. Of doubled faces it is all but the first.
std::map<FaceFault, std::vector<size_t>> find_faulty_faces(const std::vector<Triangle>& triangles,
                                                           const std::vector<glm::vec3>& normals = {});

}  // namespace bakewell
