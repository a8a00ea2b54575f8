#pragma once

#include <optional>
#include <string>

#include "report/preview.h"

namespace bakewell {

/// Where a driver's eyes are, and the road that they look at.
struct Viewpoint {
  Vec3 eye;
  Vec3 target;
};

/// On the lane or route that passes nearest to the middle of the preview. `name` narrows that to one road or route,
/// and `heading_deg` to what goes roughly that way. Nothing if there is none in the area.
std::optional<Viewpoint> drivers_seat(const Preview& preview, const std::string& name,
                                      std::optional<double> heading_deg);

}  // namespace bakewell
