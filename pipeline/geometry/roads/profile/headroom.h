#pragma once

#include <optional>
#include <vector>

#include "geometry/roads/network/network.h"
#include "geometry/roads/profile/ground_survey.h"

namespace bakewell {

/// The least gap between a road and one that it passes over.
struct Headroom {
  int upper_road = 0;
  int lower_road = 0;
  int upper_station = 0;
  Vec2 at;
  double surface_gap_m = infinity;  ///< Between the two surfaces, footways and verges included.
  double clear_m = infinity;        ///< From the lower carriageway to the underside of the deck.
};

/// Over each road that passes under that one, in the order of their names.
std::vector<Headroom> measure_headroom(const Network& network, int road, const Elevations& elevations,
                                       const RoadLimits& limits);

/// How far under the ground a station of a tunnel should lie. It is less near an end that comes up to daylight alone.
double wanted_depth_m(const Network& network, int station, const RoadLimits& limits);

/// The place where a tunnel has least room under the ground.
struct TunnelRoof {
  Vec2 at;
  double clear_m = 0;
};

/// Its entrances do not count, but one that is all entrance is judged where it is deepest. Nothing for another road.
/// `ground` is for each of its stations.
std::optional<TunnelRoof> lowest_roof(const Network& network, int road, const Elevations& elevations,
                                      const std::vector<StationGround>& ground, const RoadLimits& limits);

}  // namespace bakewell
