#pragma once

#include <string>
#include <vector>

#include "geometry/roads/patch.h"
#include "geometry/roads/road.h"
#include "geometry/roads/road_mesh.h"

// A road that is refused has only a `RoadRefusal` for its facts.

namespace bakewell {

/// Of a road that is settled.
struct RoadFacts {
  /// Where it bridges another.
  struct Overpass {
    AssetId lower_road;
    Vec2 at;
    double clear_m = 0;  ///< From the lower carriageway to the underside of the deck.
  };

  RoadDesign design;
  RoadPlan plan;
  std::vector<double> centre_z;  ///< At each rib.
  std::vector<Overpass> overpasses;
  double wanted_headroom_m = 0;
};

/// Of the finished surface of a road or a junction.
struct PavingFacts {
  Clearance clearance;
  FootwayGap footway_gap;  ///< The longest.
};

/// Of a line of a network that is sound, but is nothing that Bakewell builds.
struct UnbuiltLine {
  Vec2 at;
  std::string cause;
};

inline std::string left_out_because(const std::string& cause) { return "It is left out because " + cause + "."; }

}  // namespace bakewell
