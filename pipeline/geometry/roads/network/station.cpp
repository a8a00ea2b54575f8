#include "geometry/roads/network/station.h"

#include <utility>

namespace bakewell {
namespace {

constexpr double sigma_m = 2;
// A narrow road's planes would otherwise change over abruptly in the rounded inside of a sharp bend.
constexpr double least_fade_m = 2;
constexpr double negligible_log_share = -9;
// Where no station has more weight than this, a point is outside every carriageway.
constexpr double roadside_log_weight = -1.5;

double log_weight_along(Vec2 offset) { return -square(offset.y / sigma_m) / 2; }

double log_weight_aside(const Station& station, Vec2 offset) {
  const double plateau_m = station.frame.half_width_m / 2;
  const double aside =
      std::max(0.0, std::abs(offset.x) - plateau_m) / std::max(station.reach_m - plateau_m, least_fade_m);
  const double reach_m = std::max(station.reach_m, 2 * sigma_m);
  if (dot(offset, offset) <= square(reach_m)) return -4 * square(aside);
  // The last term keeps a road from tilting a neighbour that it does not touch.
  return -4 * square(aside) - 5 * square(length(offset) - reach_m);
}

/// Returns the greatest. Far from any carriageway, as in a rounded corner, the weights of two roads would cross so
/// steeply that the surface had a step. They are tempered there, as in a softmax.
double find_log_weights(const std::vector<const Station*>& stations, Vec2 point, std::vector<double>& weights) {
  weights.resize(stations.size());
  double greatest = -infinity;
  for (size_t i = 0; i < stations.size(); ++i) {
    const Vec2 offset = stations[i]->offset_of(point);
    weights[i] = log_weight_along(offset) + log_weight_aside(*stations[i], offset);
    greatest = std::max(greatest, weights[i]);
  }
  if (greatest >= roadside_log_weight) return greatest;
  const double temper = roadside_log_weight / std::exchange(greatest, -infinity);
  for (size_t i = 0; i < stations.size(); ++i) {
    weights[i] = mix(log_weight_along(stations[i]->offset_of(point)), weights[i], temper);
    greatest = std::max(greatest, weights[i]);
  }
  return greatest;
}

}  // namespace

void blend_shares(const std::vector<const Station*>& stations, Vec2 point, std::vector<double>& shares) {
  const double greatest = find_log_weights(stations, point, shares);
  double total = 0;
  for (size_t i = 0; i < stations.size(); ++i) {
    const double relative = shares[i] - greatest;
    shares[i] =
        relative < negligible_log_share ? 0 : std::exp(relative) * stations[i]->length_m * stations[i]->blend_weight;
    total += shares[i];
  }
  for (double& share : shares) share /= total;
}

SurfacePoint blend_planes(std::vector<const Plane*> planes, Vec2 point) {
  // The slope takes four more blends, so those that can count in none of them go first.
  thread_local std::vector<const Station*> stations;
  thread_local std::vector<double> weights;
  stations.clear();
  for (const Plane* plane : planes) stations.push_back(&plane->station);
  const double least = find_log_weights(stations, point, weights) + negligible_log_share - 3;
  stations.clear();
  for (size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] < least) continue;
    planes[stations.size()] = planes[i];
    stations.push_back(&planes[i]->station);
  }
  planes.resize(stations.size());
  std::vector<double>& shares = weights;
  const auto height = [&](Vec2 place) {
    blend_shares(stations, place, shares);
    double z = 0;
    for (size_t i = 0; i < planes.size(); ++i) {
      if (shares[i] == 0) continue;
      const Plane& plane = *planes[i];
      const Vec2 offset = plane.station.offset_of(place);
      z += shares[i] * (plane.elevation.z + plane.gradient * offset.y + plane.elevation.crossfall * offset.x -
                        plane.station.camber_drop_m(offset.x));
    }
    return z;
  };
  constexpr double step_m = 0.1;
  const auto slope_along = [&](Vec2 step) {
    return round_to((height(point + step) - height(point - step)) / (2 * step_m), 1e4);
  };
  return {at_height(point, round_to(height(point), 1e4)), {slope_along({step_m, 0}), slope_along({0, step_m})}};
}

SurfacePoint blend_along(const std::vector<Plane>& planes, double chainage_m, Vec2 point) {
  auto plane = std::lower_bound(planes.begin(), planes.end(), chainage_m - blend_along_m,
                                [](const Plane& item, double value) { return item.station.frame.chainage_m < value; });
  std::vector<const Plane*> near;
  near.reserve(static_cast<size_t>(2 * blend_along_m));
  for (; plane != planes.end() && plane->station.frame.chainage_m <= chainage_m + blend_along_m; ++plane)
    near.push_back(&*plane);
  return blend_planes(std::move(near), point);
}

}  // namespace bakewell
