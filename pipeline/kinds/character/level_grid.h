#pragma once

#include "assets/build.h"
#include "report/page.h"

namespace bakewell {

/// For each character, a table of what its outfits show at each of the body's levels, over pictures of it dressed.
void add_level_grids(const Build& build, Page& page);

}  // namespace bakewell
