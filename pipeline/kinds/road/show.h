#pragma once

#include "assets/build.h"
#include "report/exhibit.h"
#include "report/preview.h"

namespace bakewell {

/// A junction's place, or a road's line by gradient and its long section.
void exhibit_paving(Build& build, const AssetId& id, ExhibitWriter& writer);
void exhibit_refused_roads(Build& build);
/// Their meshes, as they are published.
void add_roads_to_preview(Build& build, Preview& preview);

}  // namespace bakewell
