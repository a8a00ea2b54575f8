#include "geometry/roads/network/station.h"

namespace bakewell {
namespace {

constexpr double sigma_m = 2;
// A narrow road's planes would otherwise change over abruptly in the rounded inside of a sharp bend.
constexpr double least_fade_m = 2;
constexpr double negligible_log_share = -9;

double log_weight(const Station& station, Vec2 point) {
  const Vec2 offset = station.offset_of(point);
  const double plateau_m = station.frame.half_width_m / 2;
  const double aside =
      std::max(0.0, std::abs(offset.x) - plateau_m) / std::max(station.reach_m - plateau_m, least_fade_m);
  // The last term keeps a road from tilting a neighbour that it does not touch.
  return -square(offset.y / sigma_m) / 2 - 4 * square(aside) -
         5 * square(std::max(0.0, length(offset) - std::max(station.reach_m, 2 * sigma_m)));
}

}  // namespace

void blend_shares(const std::vector<const Station*>& stations, Vec2 point, std::vector<double>& shares) {
  shares.resize(stations.size());
  double greatest = -infinity;
  for (size_t i = 0; i < stations.size(); ++i) {
    shares[i] = log_weight(*stations[i], point);
    greatest = std::max(greatest, shares[i]);
  }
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
  std::vector<double> weights;
  weights.reserve(planes.size());
  for (const Plane* plane : planes) weights.push_back(log_weight(plane->station, point));
  const double least = *std::max_element(weights.begin(), weights.end()) + negligible_log_share - 3;
  std::vector<const Station*> stations;
  stations.reserve(planes.size());
  for (size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] < least) continue;
    planes[stations.size()] = planes[i];
    stations.push_back(&planes[i]->station);
  }
  planes.resize(stations.size());
  std::vector<double> shares;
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
  for (; plane != planes.end() && plane->station.frame.chainage_m <= chainage_m + blend_along_m; ++plane)
    near.push_back(&*plane);
  return blend_planes(std::move(near), point);
}

}  // namespace bakewell
