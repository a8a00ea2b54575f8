#include "geometry/roads/profile/blame.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "core/groups.h"
#include "core/text.h"

namespace bakewell {
namespace {

// Violations this near each other are one conflict.
constexpr double conflict_gap_m = 30;
constexpr double conflict_force_share = 0.1;
// To leave out a road may end any violation this near to its conflict.
constexpr double eased_m = 60;
constexpr double kept_pin_m = 0.1;

const Violation& strongest(const std::vector<Violation>& violations) {
  return *std::max_element(violations.begin(), violations.end(),
                           [](const Violation& a, const Violation& b) { return a.force < b.force; });
}

std::vector<int> stations_under(const std::vector<Violation>& violations) {
  std::vector<int> stations;
  stations.reserve(violations.size());
  for (const Violation& violation : violations) stations.push_back(violation.station);
  return stations;
}

std::vector<Violation> worst_conflict(const Network& network, const std::vector<Violation>& violations,
                                      const std::vector<std::vector<int>>& links) {
  std::vector<Violation> conflict{strongest(violations)};
  for (size_t before = 0; conflict.size() > before;) {
    before = conflict.size();
    const auto near = distances_from(network, stations_under(conflict), conflict_gap_m, links);
    conflict.clear();
    std::copy_if(violations.begin(), violations.end(), std::back_inserter(conflict),
                 [&](const Violation& violation) { return near.contains(violation.station); });
  }
  return conflict;
}

/// The junction of that road that is nearest to a station, if the road has one within 150 m.
const Junction* junction_near(const Network& network, int station) {
  const Junction* nearest = nullptr;
  int least_stations = 80;
  for (const Junction& junction : network.junctions) {
    for (const Span& span : junction.spans) {
      const int stations = std::max({0, span.first - station, station - span.last});
      if (span.road != network.roles[station].road || stations >= least_stations) continue;
      least_stations = stations;
      nearest = &junction;
    }
  }
  return nearest;
}

Names other_roads(const Network& network, const std::vector<int>& roads, int except) {
  Names names;
  for (const int road : roads) {
    if (road != except) names.push_back(network.roads[road].name);
  }
  return names;
}

}  // namespace

std::pair<int, Refusal> blame(const Network& network, const std::vector<Violation>& violations,
                              const std::vector<std::vector<int>>& links) {
  const std::vector<Violation> conflict = worst_conflict(network, violations, links);
  std::vector<int> roads;
  roads.reserve(conflict.size());
  for (const Violation& violation : conflict) roads.push_back(network.roles[violation.station].road);
  sort_unique(roads);
  const int road = *std::max_element(roads.begin(), roads.end(),
                                     [&](int a, int b) { return outranks(network.roads[a], network.roads[b]); });

  const Violation* worst = &conflict.front();
  double steepest = 0;
  for (const Violation& violation : conflict) {
    if (network.roles[violation.station].road != road) continue;
    if (network.roles[worst->station].road != road || violation.force > worst->force) worst = &violation;
    if (violation.kind == Violation::Kind::gradient) steepest = std::max(steepest, violation.value);
  }
  const Vec2 at = network.stations[worst->station].frame.at;
  const double limit_percent = network.roads[road].design.type.gradient_limit_percent;
  const Names others = other_roads(network, roads, road);
  const Junction* junction = junction_near(network, worst->station);
  const bool pinned = std::any_of(conflict.begin(), conflict.end(),
                                  [](const Violation& violation) { return violation.kind == Violation::Kind::pin; });
  const bool side_by_side =
      !network.roles[worst->station].on_platform && !others.empty() &&
      std::any_of(conflict.begin(), conflict.end(), [&](const Violation& violation) {
        return violation.kind == Violation::Kind::disagreement && !network.roles[violation.station].on_platform;
      });
  if (side_by_side) return {road, {at, Refusal::OverlapsAtAnotherHeight{others}}};
  if (junction != nullptr && pinned && network.roles[worst->station].patch >= 0)
    return {road,
            {junction->position, Refusal::PinnedApart{junction->name, other_roads(network, junction->roads, road)}}};
  Refusal::ForcedTooSteep cause{.other_roads = others,
                                .limit_percent = limit_percent,
                                .steepest_percent = steepest * 100,
                                .cut_or_fill_m = network.roads[road].design.cut_or_fill_m};
  if (junction != nullptr) {
    cause.junction = junction->name;
    cause.junction_at = junction->position;
  }
  return {road, {at, std::move(cause)}};
}

Refusals blame_each(const Network& network, std::vector<Violation> violations,
                    const std::vector<std::vector<int>>& links) {
  Refusals refusals;
  while (std::any_of(violations.begin(), violations.end(),
                     [](const Violation& violation) { return violation.is_broken; })) {
    // The weak violations between two conflicts would make them one.
    std::vector<Violation> strong = violations;
    std::erase_if(strong, [least = strongest(violations).force * conflict_force_share](const Violation& violation) {
      return violation.force < least;
    });
    refusals.insert(blame(network, strong, links));
    const auto eased = distances_from(network, stations_under(worst_conflict(network, strong, links)), eased_m, links);
    std::erase_if(violations, [&](const Violation& violation) { return eased.contains(violation.station); });
  }
  return refusals;
}

std::pair<int, Refusal> blame_separation(const Network& network, const Headroom& gap, const RoadLimits& limits,
                                         const Refusal::HeadroomRemedy& remedy) {
  const bool is_lower =
      !network.roads[gap.upper_road].design.is_bridge() && network.roads[gap.lower_road].design.is_tunnel();
  const std::string& other = network.roads[is_lower ? gap.upper_road : gap.lower_road].name;
  Refusal::NoHeadroom cause{
      other, is_lower, gap.surface_gap_m, limits.least_headroom_m, limits.headroom_m + limits.skirt_m, remedy};
  for (const int number : {gap.upper_road, gap.lower_road}) {
    const Road& road = network.roads[number];
    if (!road.design.is_on_ground()) cause.structures.emplace_back(road.name, road.design.structure);
  }
  return {is_lower ? gap.lower_road : gap.upper_road, {gap.at, std::move(cause)}};
}

Refusal::HeadroomRemedy changes_for(const Network& network, const std::vector<int>& stations,
                                    const std::vector<Elevation>& elevations, bool without_pins) {
  std::map<int, double> steepest_percent;
  std::vector<int> pinned;
  for (size_t k = 1; k < stations.size(); ++k) {
    const int i = stations[k];
    const int road = network.roles[i].road;
    if (stations[k - 1] != i - 1 || network.roles[i - 1].road != road) continue;
    const double percent = std::abs(elevations[i].z - elevations[i - 1].z) / network.gap_m(i - 1, i) * 100;
    steepest_percent[road] = std::max(steepest_percent[road], percent);
    for (const Pin& pin : network.roads[road].plan.pins) {
      const int at = network.station_at({road, pin.chainage_m});
      if (without_pins && (at == i || at == i - 1) && std::abs(elevations[at].z - pin.z) > kept_pin_m)
        pinned.push_back(road);
    }
  }
  sort_unique(pinned);
  Refusal::HeadroomRemedy remedy{other_roads(network, pinned, -1)};
  for (const auto& [road, percent] : steepest_percent) {
    if (percent > network.roads[road].design.type.gradient_limit_percent)
      remedy.steepest_percent[network.roads[road].name] = percent;
  }
  return remedy;
}

}  // namespace bakewell
