#pragma once

#include <vector>

#include "geometry/levels/shape.h"

namespace bakewell {

struct SurfaceFaults {
  int inside_out_shells = 0;
  int degenerate_triangles = 0;
  int flipped_edges = 0;  ///< Between two faces that face opposite ways.

  int total() const { return inside_out_shells + degenerate_triangles + flipped_edges; }
  void add(const SurfaceFaults& more) {
    inside_out_shells += more.inside_out_shells;
    degenerate_triangles += more.degenerate_triangles;
    flipped_edges += more.flipped_edges;
  }
};

/// A shell is all that hangs together by position. It is inside out if it is closed, or nearly so, and faces inward.
/// One that lies within a sound shell, or round one as an outline does, is meant to.
SurfaceFaults find_surface_faults(const std::vector<Triangle>& triangles);

}  // namespace bakewell
