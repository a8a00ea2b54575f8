#pragma once

#include <optional>
#include <vector>

#include "assets/build.h"
#include "kinds/route/facts.h"

namespace bakewell {

/// The line down the lanes that `along` or `via` picks. Throws FormatError if they cannot be driven.
std::vector<DrawnPoint> follow_roads(Build& build, const RouteSpec& route, std::optional<Detour>& detour);

}  // namespace bakewell
