#pragma once

#include <optional>

#include "geometry/roads/network/network.h"

namespace bakewell {

/// `near_roads` are sorted, and hold the road itself and all whose coverage meets its own.
Neighbourhood survey_neighbourhood(const Network& network, int road, const Names& near_roads);

/// The network needs its junctions.
RoadLayout lay_out_road(const Network& network, int road, const RoadStandards& standards);

/// Refuses a road that for the most part runs inside a more important one. `contacts` are those of its layout.
std::optional<Refusal> refuse_duplicate(const Network& network, int road, const StationPairs& contacts);

}  // namespace bakewell
