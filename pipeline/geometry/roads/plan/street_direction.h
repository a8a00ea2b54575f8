#pragma once

#include <vector>

#include "geometry/roads/plan/road.h"

namespace bakewell {

/// For each road of one street, whether it is drawn against the rest. Roads that carry each other on, even across a
/// gap, go the way of most of their length. Where one-way roads go both ways, as on a dual carriageway, none is turned.
/// Ties are settled by their order.
std::vector<bool> drawn_backwards(const std::vector<const Road*>& street);

}  // namespace bakewell
