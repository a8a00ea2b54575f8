#include "geometry/roads/network/platforms.h"

#include <algorithm>
#include <cmath>

#include "geometry/roads/network/overlaps.h"
#include "geometry/roads/plan/joins.h"

namespace bakewell {
namespace {

constexpr double platform_margin_m = 12;
constexpr double platform_fade_m = 6;
// Stations that may lie within the margin of an arm.
constexpr int platform_margin_stations = 20;
constexpr double minor_blend_weight = 0.3;
// Of a station that lies in the major road's carriageway.
constexpr double sunken_blend_weight = 0.02;
// Stations are under 2 m apart, so one of a neighbour's is this near to abreast.
constexpr double abreast_m = 1.2;

/// Along the road. It is 0 inside the span.
double distance_outside_m(const Network& network, const Span& span, int station) {
  const double chainage_m = network.frame(station).chainage_m;
  return std::max(
      {0.0, network.frame(span.first).chainage_m - chainage_m, chainage_m - network.frame(span.last).chainage_m});
}

class PlatformShaper {
 public:
  PlatformShaper(const Network& network, int road, const StationPairs& contacts, std::vector<StationRole>& roles)
      : network_(network), whole_(network.whole(road)), contacts_(contacts), roles_(roles) {}

  void shape() {
    for (const Network::Arm& arm : network_.arms(whole_.road)) shape_arm(arm);
    for (int i = whole_.first; i <= whole_.last; ++i) shape_merge(i);
  }

 private:
  /// How far a station's centre is outside the carriageway of the nearest of its contacts that `counts` accepts.
  template <class Counts>
  double outside_of_m(int station, const Counts& counts) const {
    double least_m = infinity;
    network_.for_each_paired(contacts_, station, [&](int other) {
      const Frame& theirs = network_.frame(other);
      const Vec2 offset = theirs.offset_of(network_.frame(station).at);
      if (std::abs(offset.y) < abreast_m && counts(other))
        least_m = std::min(least_m, std::abs(offset.x) - theirs.half_width_m);
    });
    return least_m;
  }

  static void sink(StationRole& role, double outside_m) {
    role.blend_weight =
        mix(role.blend_weight, std::min(role.blend_weight, sunken_blend_weight), ease((1.5 - outside_m) / 3));
  }

  void shape_arm(const Network::Arm& arm) {
    const Junction& junction = *arm.junction;
    const auto is_of_major_road = [&](int other) {
      return std::any_of(junction.arms.begin(), junction.arms.end(), [&](const JunctionArm& item) {
        return item.is_major && item.road == network_.road_of(other).name;
      });
    };
    const int last = std::min(whole_.last, arm.span.last + platform_margin_stations);
    for (int i = std::max(whole_.first, arm.span.first - platform_margin_stations); i <= last; ++i) {
      StationRole& role = roles_[i - whole_.first];
      const double outside_m = distance_outside_m(network_, arm.span, i);
      role.on_platform |= outside_m < platform_margin_m;
      role.major |= arm.record->is_major && outside_m == 0;
      if (arm.record->is_major || junction.flows()) continue;
      const double inside = ease(1 - outside_m / platform_fade_m);
      role.blend_weight = std::min(role.blend_weight, mix(1, minor_blend_weight, inside));
      role.camber *= 1 - inside;
      role.bank *= 1 - inside;
      role.tilt_blend = std::max(role.tilt_blend, ease(1 - outside_m / platform_margin_m));
      role.gives_way |= outside_m == 0;
      if (outside_m == 0) sink(role, outside_of_m(i, is_of_major_road));
    }
  }

  void shape_merge(int i) {
    const double outside_m = outside_of_m(i, [&](int other) {
      return are_merging(network_, i, other) && leads(network_.road_of(other), network_.road_of(i));
    });
    const double overlap = ease((network_.frame(i).half_width_m + 1 - outside_m) / 3);
    if (overlap == 0) return;
    StationRole& role = roles_[i - whole_.first];
    role.blend_weight = std::min(role.blend_weight, mix(1, minor_blend_weight, overlap));
    sink(role, outside_m);
    role.camber *= 1 - overlap;
    role.bank *= 1 - overlap;
    role.tilt_blend = std::max(role.tilt_blend, overlap);
  }

  const Network& network_;
  Span whole_;
  const StationPairs& contacts_;
  std::vector<StationRole>& roles_;
};

}  // namespace

void shape_platforms(const Network& network, int road, const StationPairs& contacts, std::vector<StationRole>& roles) {
  PlatformShaper(network, road, contacts, roles).shape();
}

double platform_reach_m(const Network& network, int station) {
  const std::vector<Network::Arm>& arms = network.arms(network.road_at(station));
  auto arm = std::partition_point(arms.begin(), arms.end(), [&](const Network::Arm& item) {
    return item.span.last + platform_margin_stations < station;
  });
  double outside_m = infinity;
  for (; arm != arms.end() && arm->span.first - platform_margin_stations <= station; ++arm) {
    if (!arm->junction->flows()) outside_m = std::min(outside_m, distance_outside_m(network, arm->span, station));
  }
  return network.frame(station).outer_m() + junction_reach_m * ease(1 - outside_m / platform_fade_m);
}

bool are_merging(const Network& network, int a, int b) {
  if (!run_together(network.road_of(a), network.frame(a).heading, network.road_of(b), network.frame(b).heading))
    return false;
  const Span road = network.whole(network.road_at(a));
  const auto next = network.runs_on_at(a - road.first < road.last - a ? road.first : road.last);
  return !next || network.road_at(*next) != network.road_at(b);
}

}  // namespace bakewell
