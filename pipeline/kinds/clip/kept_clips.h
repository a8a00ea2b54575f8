#pragma once

#include "assets/build.h"

namespace bakewell {

/// Makes an asset of each clip that a mesh keeps, so that it has the facts and the checks of a declared one. It has no
/// files of its own, and an error in it withholds its mesh. Any other asset is left as it is.
void add_kept_clips(Build& build, Asset& mesh_asset);

}  // namespace bakewell
