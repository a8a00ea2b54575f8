#pragma once

#include <vector>

#include "geometry/roads/network/network.h"

namespace bakewell {

/// The junctions in which that road's name sorts first, so that each is found from one road. A junction is a connected
/// set of claims, in which two are connected if they hold the same intersection. The network needs its neighbourhoods.
std::vector<Junction> junctions_led_by(const Network& network, int road);

}  // namespace bakewell
