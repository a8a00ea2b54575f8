#pragma once

#include <vector>

#include "formats/map_messages.h"

namespace bakewell {

/// In the world's metres, less all that is far from it. With no world, in the file's own.
std::vector<GeoFeature> read_features(const MapRequest& request);
std::vector<GeoFeature> project_features(const MapRequest& request);

}  // namespace bakewell
