#pragma once

#include <string>

namespace bakewell {

/// Assimp passes over smoothing groups, so this gives each face that has no normals those that its group means. A file
/// with no `s` statement says nothing of shading, and is left as it is.
std::string with_smoothing_as_normals(std::string obj);

}  // namespace bakewell
