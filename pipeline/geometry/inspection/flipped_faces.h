#pragma once

#include <vector>

#include "geometry/meshes/shape.h"

namespace bakewell {

/// An edge that just two triangles share.
struct Hinge {
  uint32_t first = 0;
  uint32_t second = 0;
  bool is_flipped = false;  ///< They face opposite ways.
};

/// The triangles to turn over, so that no hinge is flipped. Sorted. A closed piece then faces outward, and an open one
/// as most of its area did.
std::vector<size_t> flipped_faces(const std::vector<Triangle>& triangles, const std::vector<Hinge>& hinges);

}  // namespace bakewell
