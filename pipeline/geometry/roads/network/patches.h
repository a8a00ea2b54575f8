#pragma once

#include <optional>
#include <vector>

#include "geometry/roads/network/network.h"

namespace bakewell {

/// The runs of stations that make one surface. The most important road comes first.
using Patch = std::vector<Span>;

/// The patches in which that road's name sorts first, so that each is found from one road.
std::vector<Patch> patches_led_by(const Network& network, int road);

/// The station must be in one.
Patch patch_around(const Network& network, int station);

/// Refuses a bridge that passes over a road whose surface it shares.
std::optional<Refusal> refuse_tangled_bridge(const Network& network, int bridge);

}  // namespace bakewell
