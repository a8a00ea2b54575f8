#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/roads/road.h"

namespace bakewell {

struct DrivenRoad {
  const Road* road = nullptr;
  const std::vector<double>* centre_z = nullptr;  ///< At each rib.
};

/// The line down the driving lane of each road in turn, curving through the junctions between them.
/// Throws FormatError where one road does not meet the next.
std::vector<DrawnPoint> drive_along(const std::vector<DrivenRoad>& roads, bool closed, bool drive_on_right);

}  // namespace bakewell
