#pragma once

#include <vector>

#include "formats/map_messages.h"

namespace bakewell {

/// Its `heights` are metres, with NaN where none of the rasters has ground, and it has their `overlaps`.
MapReply resample(const std::vector<MapFile>& files, const WorldFrame& world, const SurveyWindow& window);

}  // namespace bakewell
