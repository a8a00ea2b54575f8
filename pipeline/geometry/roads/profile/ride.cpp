#include "geometry/roads/profile/ride.h"

#include <algorithm>
#include <optional>

#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

double speed_m_s(const RoadType& type) { return type.speed_kph / 3.6; }

/// Beyond an end it is the height of the road that carries on, if one does and traffic is at speed there.
std::optional<double> height_at(const Network& network, const CentreHeights& centre_z, Touch place) {
  const double length_m = network.road(place.road).plan.length_m();
  if (const double beyond_m = std::max(-place.chainage_m, place.chainage_m - length_m); beyond_m > 0) {
    const Span whole = network.whole(place.road);
    const int end = place.chainage_m < 0 ? whole.first : whole.last;
    const auto runs_on_at = network.runs_on_at(end);
    if (!runs_on_at) return std::nullopt;
    const int next = *runs_on_at;
    const double next_length_m = network.road_of(next).plan.length_m();
    const double into_m = beyond_m - network.gap_m(end, next);
    if (into_m < 0 || into_m > next_length_m) return std::nullopt;
    place = {network.road_at(next), network.frame(next).chainage_m == 0 ? into_m : next_length_m - into_m};
  }
  if (network.role(network.station_at(place)).gives_way) return std::nullopt;
  const RoadFrames& frames = network.road(place.road).plan.frames;
  const size_t after = std::max<size_t>(1, frame_from(frames, place.chainage_m));
  const double share =
      (place.chainage_m - frames[after - 1].chainage_m) / (frames[after].chainage_m - frames[after - 1].chainage_m);
  const std::vector<double>& z = centre_z(place.road);
  return mix(z[after - 1], z[after], share);
}

}  // namespace

VerticalAcceleration worst_acceleration(const Network& network, const CentreHeights& centre_z, int road) {
  const double scale = square(speed_m_s(network.road(road).design.type) / ride_reach_m);
  const Span whole = network.whole(road);
  VerticalAcceleration worst;
  for (int station = whole.first; station <= whole.last; ++station) {
    const Frame& frame = network.frame(station);
    const auto behind = height_at(network, centre_z, {road, frame.chainage_m - ride_reach_m});
    const auto here = height_at(network, centre_z, {road, frame.chainage_m});
    const auto ahead = height_at(network, centre_z, {road, frame.chainage_m + ride_reach_m});
    if (!behind || !here || !ahead) continue;
    const double m_s2 = std::abs(*behind - 2 * *here + *ahead) * scale;
    if (m_s2 > worst.m_s2) worst = {m_s2, frame.at};
  }
  return worst;
}

double ride_curvature(const RoadType& type) { return type.curves.ride_m_s2 / square(speed_m_s(type)); }

SteepStretch steepest_stretch(const RoadPlan& plan, const std::vector<double>& centre_z, double over_percent) {
  SteepStretch steepest;
  for (size_t i = 1; i < plan.station_frames.size(); ++i) {
    const int from = plan.station_frames[i - 1];
    const int to = plan.station_frames[i];
    const double run_m = plan.frames[to].chainage_m - plan.frames[from].chainage_m;
    const double percent = std::abs(centre_z[to] - centre_z[from]) / run_m * 100;
    if (percent > over_percent + 0.1) steepest.length_m += run_m;
    if (percent > steepest.percent) steepest = {percent, plan.frames[to].at, steepest.length_m};
  }
  return steepest;
}

}  // namespace bakewell
