#pragma once

#include "geometry/roads/markings/markings.h"

namespace bakewell {

/// The give-way lines and triangles on the ways in that one arm makes at its junction. None on the major road.
Marks paint_give_way(const Network& network, const Network::Arm& arm, const MarkingRules& rules);

}  // namespace bakewell
