#include "geometry/roads/network/storeys.h"

#include <algorithm>
#include <cmath>

#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

// A road takes about this far to climb over another.
constexpr double ramp_m = 150;
// A bridge that stands apart does so for this much of its approaches too, which takes it clear of the road below.
constexpr double apart_approach_m = 30;
// Pins that part two roads by this much count as a whole storey, as the user means them to lie apart.
constexpr double pinned_storey_m = 1;

/// Between its pins. There must be some.
double pinned_z(const std::vector<Pin>& pins, double chainage_m) {
  const auto after =
      std::partition_point(pins.begin(), pins.end(), [&](const Pin& pin) { return pin.chainage_m <= chainage_m; });
  if (after == pins.begin() || after == pins.end()) return after == pins.begin() ? after->z : pins.back().z;
  const Pin& before = *(after - 1);
  return mix(before.z, after->z, (chainage_m - before.chainage_m) / (after->chainage_m - before.chainage_m));
}

}  // namespace

Storeys::Storeys(const Network& network, const Stations& stations) : network_(network) {
  Stations uppers;
  Stations lowers;
  Stations aparts;
  // A little farther, as a path's length may differ in its last digit from one end to the other.
  for (const auto& entry : distances_from(network, stations, ramp_m + 1, Across::intersections)) {
    const int station = entry.first;
    const RoadDesign& design = network.road_of(station).design;
    if (!design.is_on_ground()) (design.is_bridge() ? uppers : lowers).push_back(station);
    if (design.stands_apart) aparts.push_back(station);
    network.for_each_intersection(station, [&](const NamedIntersection& intersection, const auto& other) {
      if (!intersection.is_at_grade()) (&other == &intersection.second ? uppers : lowers).push_back(station);
    });
  }
  from_upper_ = distances_from(network, uppers, ramp_m, Across::intersections);
  from_lower_ = distances_from(network, lowers, ramp_m, Across::intersections);
  from_apart_ = distances_from(network, aparts, apart_approach_m, Across::intersections);
}

double Storeys::storey_of(int station) const {
  const auto nearness = [&](const Distances& distances) {
    const auto found = distances.find(station);
    return found == distances.end() ? 0 : 1 - found->second / ramp_m;
  };
  return nearness(from_upper_) - nearness(from_lower_);
}

/// By the pins of `a` that lie within a ramp of it.
double Storeys::between_pins(int a, int b) const {
  const RoadPlan& own = network_.road_of(a).plan;
  const RoadPlan& other = network_.road_of(b).plan;
  // Not those of a lock, which would lay the roads out otherwise than they were approved.
  const std::vector<Pin>& pins = own.drawn_pins;
  if (pins.empty()) return 0;
  const bool is_other_free = other.drawn_pins.empty();
  double most_m = 0;
  for (const double ahead_m : {-ramp_m, -ramp_m / 2, 0.0, ramp_m / 2, ramp_m}) {
    const double chainage_m = network_.frame(a).chainage_m + ahead_m;
    const auto is_near = [&](const Pin& pin) { return std::abs(pin.chainage_m - chainage_m) < ramp_m / 4; };
    // The ground is not known yet, so the pin may be far from it.
    if (is_other_free && std::any_of(pins.begin(), pins.end(), is_near)) return 1;
    if (is_other_free || chainage_m < 0 || chainage_m > own.length_m()) continue;
    const double beside_m =
        network_.frame(b).chainage_m + ahead_m * dot(network_.frame(a).heading, network_.frame(b).heading);
    most_m = std::max(most_m, std::abs(pinned_z(pins, chainage_m) - pinned_z(other.drawn_pins, beside_m)));
  }
  return most_m / pinned_storey_m;
}

double Storeys::between(int a, int b) const {
  const RoadDesign& first = network_.road_of(a).design;
  const RoadDesign& second = network_.road_of(b).design;
  if (!first.is_on_ground() && !second.is_on_ground() && first.layer != second.layer) return 1;
  if (from_apart_.contains(a) || from_apart_.contains(b)) return 1;
  return std::max({std::abs(storey_of(a) - storey_of(b)), between_pins(a, b), between_pins(b, a)});
}

}  // namespace bakewell
