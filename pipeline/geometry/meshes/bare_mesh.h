#pragma once

#include <cstdint>
#include <vector>

#include "geometry/meshes/model.h"
#include "geometry/meshes/shape.h"

namespace bakewell {

/// Triangles with nothing but their shape, in glTF's axes.
struct BareMesh {
  Floats positions;
  std::vector<uint32_t> indices;

  size_t triangle_count() const { return indices.size() / 3; }
  Triangle triangle(size_t number) const;
  void add(const Floats& more_positions, const std::vector<uint32_t>& more_indices);
  Part as_part() const { return {.positions = positions, .indices = indices}; }
};

/// With one vertex at each place that is used, and no triangle that has two corners in one.
BareMesh welded(const BareMesh& mesh);

/// The triangles of a welded mesh that is thinned to about that error. Its open edges stay as they are.
std::vector<uint32_t> thin_inside(const BareMesh& mesh, double error_m);

/// A mesh within about that error of another. It strays farther if that leaves more than `triangle_limit`.
BareMesh simplified(const BareMesh& mesh, double error_m, size_t triangle_limit);

}  // namespace bakewell
