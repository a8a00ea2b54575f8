#pragma once

#include "assets/build.h"
#include "report/page.h"

namespace bakewell {

/// Pictures of each mesh's levels, as they are published.
void add_mesh_gallery(Build& build, Page& page);

}  // namespace bakewell
