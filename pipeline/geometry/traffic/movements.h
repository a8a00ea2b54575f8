#pragma once

#include <string>
#include <vector>

#include "geometry/traffic/hub_turns.h"

// A *narrow* is a minor link between two junctions that is too short to wait in, such as one through a median. A
// vehicle that stood there would block the road behind it. So a narrow has no lanes, and traffic crosses it in one
// movement.

namespace bakewell {

/// From a place where traffic may wait to the next lane. It is a `turn` of the graph.
struct Movement {
  std::vector<HubTurn> steps;  ///< There is a narrow between each two.
  Modes modes;
  std::vector<TurnRestriction> bans;  ///< Those that hold only after certain roads, which come before its own.
};

bool is_narrow(const LinkLaw& law, int link);

/// Those that start at a hub. It must be whole, and so must all that narrows join it to.
std::vector<Movement> movements_from(const LinkLaw& law, int hub);

std::string movement_id(const LinkMap& map, const Movement& movement);

}  // namespace bakewell
