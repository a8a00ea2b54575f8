#pragma once

#include "geometry/roads/markings/markings.h"

namespace bakewell {

/// The give-way lines and triangles on the arms that one span makes at its junction. None on the major road.
Marks paint_give_way(const Network& network, const Junction& junction, const Span& span, const MarkingRules& rules);

}  // namespace bakewell
