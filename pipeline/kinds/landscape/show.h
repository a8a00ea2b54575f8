#pragma once

#include "assets/build.h"
#include "kinds/landscape/facts.h"
#include "report/exhibit.h"
#include "report/preview.h"

namespace bakewell {

/// Its shaded ground, with the cut and fill.
void exhibit_tile(Build& build, const AssetId& id, ExhibitWriter& writer);
/// Where each would lie, if the build is for the page.
void exhibit_orphans(Build& build, const OrphanGroup& group);
void add_terrain_to_preview(Build& build, Preview& preview);

}  // namespace bakewell
