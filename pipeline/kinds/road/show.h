#pragma once

#include "assets/build.h"
#include "report/page.h"
#include "report/preview.h"

namespace bakewell {

/// Roads coloured by gradient and junctions on the map, and a long section of each road.
void add_roads_to_page(Build& build, Page& page);
/// Their meshes, as they are published.
void add_roads_to_preview(Build& build, Preview& preview);

}  // namespace bakewell
