#pragma once

#include <vector>

#include "geometry/roads/network/network.h"

// Which sign or signal faces each arm of a junction, and where traffic stops for it.

namespace bakewell {

/// Those of a road that guard the junction which takes that span from it.
std::vector<Sign> signs_at(const Network& network, const Span& span);

/// Those that someone typed, and that have no junction near.
std::vector<Sign> stray_signs(const Network& network, int road);

/// The road must be laid out.
Passage passage_of(const Network& network, const Network::Arm& arm);

}  // namespace bakewell
