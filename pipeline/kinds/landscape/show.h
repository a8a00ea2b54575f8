#pragma once

#include "assets/build.h"
#include "report/page.h"
#include "report/preview.h"

namespace bakewell {

/// The shaded ground with its cut and fill, the tiles' outlines, and the orphans.
void add_terrain_to_page(Build& build, Page& page);
void add_terrain_to_preview(Build& build, Preview& preview);

}  // namespace bakewell
