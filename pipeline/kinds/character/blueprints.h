#pragma once

#include <vector>

#include "kinds/character/spec.h"
#include "kinds/package/library.h"

namespace bakewell {

/// One for each Blueprint that has or inherits an LODSync component with a skeletal mesh to hold in step.
std::vector<Declared<CharacterSpec>> characters_in_blueprints(const PackageLibrary& library);

}  // namespace bakewell
