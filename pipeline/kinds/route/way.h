#pragma once

#include <optional>
#include <vector>

#include "assets/build.h"
#include "kinds/route/spec.h"

namespace bakewell {

/// The line down the lanes that `along` or `via` picks. Nothing if a road that it names was refused, which has its own
/// finding. Throws FormatError if they cannot be driven.
std::optional<std::vector<DrawnPoint>> follow_roads(Build& build, const RouteSpec& route);

}  // namespace bakewell
