#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "geometry/meshes/model.h"

namespace bakewell {

/// Indices that name every vertex in order, in whole triangles, as older versions of meshoptimizer insist.
std::vector<uint32_t> every_vertex(size_t count);

/// For each of a list of whole triangles' corners, a number that it shares with those that have the same bytes.
std::vector<uint32_t> number_alike(const void* corners, size_t count, size_t corner_bytes);

/// For each of a list of items, the first that has the same bytes.
std::vector<uint32_t> first_alike(const void* items, size_t count, size_t item_bytes);

/// A part with copies of those vertices, in that order, and no triangles.
Part with_vertices(const Part& source, const std::vector<uint32_t>& vertices);

/// Merges vertices that are the same in every stream, and drops unused vertices and triangles with no area.
void weld(Part& part);

/// The part with just those triangles, ordered for the vertex cache, and just their vertices, ordered for fetching.
Part optimised(const Part& source, std::vector<uint32_t> indices);

/// Makes normals and tangents unit length, as glTF demands. A vertex with no usable normal takes its faces'.
/// Returns how many normals had no length.
int repair_directions(Part& part);

std::string meshoptimizer_version();

}  // namespace bakewell
