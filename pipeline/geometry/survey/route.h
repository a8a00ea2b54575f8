#pragma once

#include <optional>
#include <vector>

#include "geometry/survey/survey.h"

namespace bakewell {

/// A place on a route at which the ground is read.
struct PathSample {
  Vec2 at;
  double distance_m = 0;
  bool drawn = false;            ///< One of the user's own points, which is always a waypoint.
  std::optional<double> near_z;  ///< The height that its source gives.
};

/// Samples at most 0.25 m apart, through every point. A closed path ends on its first point again.
std::vector<PathSample> sample_path(std::vector<DrawnPoint> points, bool closed, bool points_are_drawn);

/// For each sample, the surface that the route is on: the top road, unless it is carrying on under a bridge or through
/// a tunnel.
std::vector<std::optional<Surface>> seat_path(const std::vector<PathSample>& samples,
                                              const std::vector<SurfaceStack>& stacks);

/// The samples to keep, so that straight lines between them stay near the path and its surface.
std::vector<size_t> pick_waypoints(const std::vector<PathSample>& samples, const std::vector<Surface>& seats,
                                   double spacing_m, double tolerance_m);

/// A route that has ground all the way.
struct SeatedRoute {
  std::vector<PathSample> samples;
  std::vector<Surface> seats;
};

/// For each place, the index of the nearest of the first `count` samples.
std::vector<size_t> nearest_samples(const std::vector<PathSample>& samples, size_t count,
                                    const std::vector<Vec2>& places);

}  // namespace bakewell
