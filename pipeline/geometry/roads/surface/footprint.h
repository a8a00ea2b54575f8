#pragma once

#include <string>
#include <vector>

#include "geometry/planar/polygons.h"
#include "geometry/roads/surface/segment_index.h"

namespace bakewell {

/// A patch in plan, as layers that overlap. The first layer that holds a point says what is there.
struct Footprint {
  struct Carriageway {
    std::string surface;
    Area area;
  };
  Area medians;
  std::vector<Carriageway> carriageways;
  Area kerbs;  ///< Counts only within `footways`.
  Area footways;
  Area verges;
  Area slopes;
  std::vector<Line> creases;        ///< Crowns, and borders between owners, which triangles must not straddle.
  std::vector<Line> verge_corners;  ///< The arcs between two roads that have no footway.
};

/// Unites the segments' outlines, rounds the corners between them, and carries the footways round those.
Footprint draw_footprint(const PatchPlan& plan, const SegmentIndex& segments);

}  // namespace bakewell
