#pragma once

#include <string>
#include <vector>

#include "core/ids.h"
#include "geometry/survey/roadside.h"

namespace bakewell {

struct PlacementFacts {
  size_t point_count = 0;
  std::vector<Vec2> unseated;  ///< The points that have no ground.
  std::vector<Seat> seats;     ///< Those that have.
  bool has_mesh = false;
  bool is_meant_on_road = false;
  bool follows_roads = false;
  bool has_published_road = false;                      ///< Among those that it follows.
  std::vector<std::pair<Vec2, AssetId>> through_decks;  ///< Where its mesh grows through a bridge, and which.
  std::vector<std::pair<Vec2, AssetId>> into_lanes;     ///< Where its mesh reaches into a carriageway, and which.
};

/// Of a name under `along` that no road has.
struct UnknownRoad {
  std::string name;
  std::string suggestion;
};

}  // namespace bakewell
