#pragma once

#include <vector>

#include "geometry/structures/site.h"

namespace bakewell {

/// What is left of a wall without the stretches that would stand up through a carriageway, as at the nose of a fork.
/// One that hangs above a lane stays, since the deck that it belongs to is then the fault.
std::vector<Wall> clear_of_lanes(const Wall& wall, const Site& site);

}  // namespace bakewell
