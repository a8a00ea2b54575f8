#pragma once

#include <functional>
#include <vector>

#include "geometry/roads/network/network.h"

namespace bakewell {

/// Gives the heights of a finished road, at each frame.
using CentreHeights = std::function<const std::vector<double>&(int road)>;

/// Vertical acceleration is felt over this far behind and as far ahead.
inline constexpr double ride_reach_m = 4;

struct VerticalAcceleration {
  double m_s2 = 0;
  Vec2 at;
};

/// The greatest vertical acceleration on a finished road at its speed, up to and over its joins. Where it gives way,
/// traffic is slow and nothing counts.
VerticalAcceleration worst_acceleration(const Network& network, const CentreHeights& centre_z, int road);

/// The most that its gradient may change in a metre, as a ratio, to keep its type's ride.
double ride_curvature(const RoadType& type);

struct SteepStretch {
  double percent = 0;  ///< At its steepest.
  Vec2 at;
  double length_m = 0;  ///< Of all that is over the given gradient.
};

/// From station to station. `centre_z` is at each frame.
SteepStretch steepest_stretch(const RoadPlan& plan, const std::vector<double>& centre_z, double over_percent);

}  // namespace bakewell
