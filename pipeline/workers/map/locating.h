#pragma once

#include <vector>

#include "formats/map_messages.h"

namespace bakewell {

/// Each raster of a file or an archive. Throws FormatError if there is none, or one does not say where it is.
std::vector<LocatedRaster> locate_rasters(const MapFile& file, const WorldFrame& world);

}  // namespace bakewell
