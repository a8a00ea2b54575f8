#pragma once

#include <functional>
#include <vector>
#include "geometry/lods/welded_mesh.h"

namespace bakewell {

/// What is left of a welded mesh.
struct Reduction {
  std::vector<Wedge> corners;
  std::vector<glm::vec3> offsets;  ///< By which each point has moved.
};

/// Its parts, but for any that have vanished. `edit` may change each before it is copied to its instances.
std::vector<Part> unweld(const WeldedMesh& mesh, const Reduction& reduction,
                         const std::function<void(Part&)>& edit = {});

}  // namespace bakewell
