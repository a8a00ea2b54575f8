#pragma once

#include <vector>

#include "formats/map_messages.h"

namespace bakewell {

/// Its `heights` are metres, with NaN where none of the rasters has ground, and it has their `overlaps`.
MapReply resample(const std::vector<MapFile>& files, const WorldFrame& world, const SurveyWindow& window);

/// If a digest is the same after an edit of the file, `resample` gives the same for that window.
std::vector<WindowDigest> digest_windows(const MapFile& file, const WorldFrame& world,
                                         const std::vector<SurveyWindow>& windows);

}  // namespace bakewell
