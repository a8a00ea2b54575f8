#pragma once

#include <vector>

#include "assets/build.h"
#include "kinds/mesh/import_step.h"
#include "kinds/mesh/spec.h"

// The outline of any declared mesh, whether or not this run builds it. Each is imported when it is first asked for,
// and its readers run again only if the outline itself changes.

namespace bakewell {

/// It is empty if the mesh cannot be read.
const MeshOutline& outline_of(Build& build, const Declared<MeshSpec>& mesh);

struct OutlinedMesh {
  const Declared<MeshSpec>* mesh = nullptr;
  const MeshOutline* outline = nullptr;
};

/// Of every mesh, in order of name.
const std::vector<OutlinedMesh>& all_outlines(Build& build);

}  // namespace bakewell
