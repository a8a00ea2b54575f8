#pragma once

#include <vector>

#include "geometry/planar/polygons.h"
#include "geometry/traffic/movements.h"

namespace bakewell {

struct DrawnMovement {
  Movement movement;
  Approach approach;  ///< At its start.
  Line path;
};

/// Of two movements that cross or end together, just one gives way, unless signals keep them apart. All are ranked in
/// one order, so no ring of vehicles can wait for each other.
bool gives_way(const LinkLaw& law, const DrawnMovement& own, const DrawnMovement& other);

}  // namespace bakewell
