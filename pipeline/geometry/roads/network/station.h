#pragma once

#include <vector>

#include "geometry/roads/plan/road.h"

// A road's surface is a blend of planes, one at each station. The blend is smooth, and linear in the stations'
// heights and crossfalls, so the profile can hold limits on the very surface that is later meshed.

namespace bakewell {

struct Station {
  Frame frame;
  double length_m = 0;      ///< Of road that it stands for.
  double reach_m = 0;       ///< How far to the side it has any weight.
  double blend_weight = 1;  ///< Less on a junction's minor arms, so that the platform follows the major road.
  double camber = 0;        ///< The fall each way from the crown, as a ratio.

  /// Metres to the right of the station, and metres ahead of it.
  Vec2 offset_of(Vec2 point) const { return frame.offset_of(point); }
  double camber_drop_m(double across_m) const { return camber * std::min(std::abs(across_m), frame.half_width_m); }
};

/// What the vertical profile finds for a station.
struct Elevation {
  double z = 0;
  double crossfall = 0;  ///< The rise for each metre to the right.
};

struct Plane {
  Station station;
  Elevation elevation;
  double gradient = 0;
};

/// On the open road, only stations this near along it are blended.
inline constexpr double blend_along_m = 7.5;

/// The share of each station in the surface at a point. They add up to 1, and those too small to matter are 0.
void blend_shares(const std::vector<const Station*>& stations, Vec2 point, std::vector<double>& shares);

struct SurfacePoint {
  Vec3 at;
  Vec2 slope;
};

SurfacePoint blend_planes(std::vector<const Plane*> planes, Vec2 point);

/// The surface of one road alone. The planes are in order along it.
SurfacePoint blend_along(const std::vector<Plane>& planes, double chainage_m, Vec2 point);

}  // namespace bakewell
