#pragma once

#include <string>

#include "assets/asset.h"
#include "assets/build.h"
#include "geometry/exports/terrain_form.h"

namespace bakewell {

void export_terrain(Build& build, const std::string& landscape_name, const TerrainExportSpec& spec, Asset& asset);

}  // namespace bakewell
