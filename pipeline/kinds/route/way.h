#pragma once

#include <optional>
#include <vector>

#include "assets/build.h"
#include "kinds/route/facts.h"

namespace bakewell {

/// What is wrong with a way that can be driven.
struct WayRemarks {
  std::optional<Detour> detour;
  std::optional<Breach> breach;
};

/// The line down the lanes that `along` or `via` picks. Throws FormatError if they cannot be driven.
std::vector<DrawnPoint> follow_roads(Build& build, const RouteSpec& route, WayRemarks& remarks);

}  // namespace bakewell
