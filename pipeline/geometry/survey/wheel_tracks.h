#pragma once

#include <map>
#include <vector>

#include "core/box_index.h"
#include "geometry/roads/plan/road.h"

namespace bakewell {

/// Where a stretch of road is driven to check it: along its centre, and near each edge.
struct WheelTracks {
  struct Point {
    Vec3 at;  ///< On the centreline.
    Vec2 heading;
    bool is_near_end = false;  ///< Where the road may taper, so that only its centre is driven.
  };

  std::vector<Point> points;
  std::vector<double> offsets_m;
};

/// By the squares of a grid. They hold no chainage, so an edit changes only those near it.
std::map<Cell, std::vector<WheelTracks>> wheel_tracks_of(const Road& road, const std::vector<double>& centre_z,
                                                         double square_m);

}  // namespace bakewell
