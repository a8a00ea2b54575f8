#pragma once

#include <vector>

#include "kinds/road/facts.h"
#include "kinds/road/rejoining.h"
#include "kinds/road/spec.h"

namespace bakewell {

/// Those for a street first, so that one for a single road wins. Returns those that it could not apply.
std::vector<IdleEdit> apply_edits(const Declared<NetworkSpec>& network, NetworkRoads& roads,
                                  std::vector<MovedRoad>& moved);

}  // namespace bakewell
