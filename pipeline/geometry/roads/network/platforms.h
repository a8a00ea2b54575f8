#pragma once

#include "geometry/roads/network/network.h"

namespace bakewell {

/// Makes each junction and merge follow its major road: the others lose their camber there, and their weight in the
/// surface. The network needs its contacts and junctions.
void shape_platforms(Network& network);

/// Whether two stations in contact belong to roads that merge or diverge there, and not to two that join end to end.
bool are_merging(const Network& network, int a, int b);

/// How much farther than its cross-section a junction's surface reaches: its corners and their footways lie outside.
inline constexpr double junction_reach_m = 2;

}  // namespace bakewell
