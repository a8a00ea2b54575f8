#pragma once

#include "formats/network_source.h"

// What mappers leave in a map, and no edit of the manifest should have to mend.

namespace bakewell {

/// Takes out each node that lies just behind its neighbour.
void drop_spikes(std::vector<DrawnPoint>& points);

/// Gives each way that is too short to be a road to the way that carries it on most directly, and lists it as left out.
void absorb_stubs(NetworkRoads& network, double least_length_m);

}  // namespace bakewell
