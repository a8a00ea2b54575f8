#pragma once

#include "geometry/roads/network/network.h"

namespace bakewell {

/// Fills in the places where people cross a road on foot. They keep out of junctions, where kerbs turn and other paint
/// lies.
void place_crossings(const Network& network, int road, const RoadStandards& standards, RoadLayout& layout);

}  // namespace bakewell
