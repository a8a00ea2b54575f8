#include "geometry/roads/profile/blame.h"

#include <algorithm>
#include <cassert>
#include <iterator>
#include <map>
#include <tuple>

#include "core/groups.h"
#include "core/text.h"
#include "geometry/roads/network/distances.h"

namespace bakewell {
namespace {

// Violations this near each other are one conflict.
constexpr double conflict_gap_m = 30;
constexpr double conflict_force_share = 0.1;
// To leave out a road may end any violation this near to its conflict.
constexpr double eased_m = 60;
constexpr double like_share = 0.7;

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

std::vector<Violation> worst_conflict(const Network& network, const std::vector<Violation>& violations) {
  std::vector<Violation> conflict{strongest(violations)};
  for (size_t before = 0; conflict.size() > before;) {
    before = conflict.size();
    const auto near = distances_from(network, stations_under(conflict), conflict_gap_m, Across::overlaps);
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
  for (const Network::Arm& arm : network.arms(network.road_at(station))) {
    const int stations = std::max({0, arm.span.first - station, station - arm.span.last});
    if (stations >= least_stations) continue;
    least_stations = stations;
    nearest = arm.junction;
  }
  return nearest;
}

Names without(Names names, const std::string& name) {
  std::erase(names, name);
  return names;
}

Names names_of_others(const Network& network, const std::vector<int>& roads, int except) {
  Names names;
  for (const int road : roads) {
    if (road != except) names.push_back(network.road(road).name);
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace

int road_to_refuse(const Network& network, const std::map<int, double>& shares) {
  assert(!shares.empty());
  const auto standing = [&](int road) {
    const RoadDesign& design = network.road(road).design;
    // A railway leads at a level crossing, but a town can better do without it.
    return std::tuple(!design.is_locked, -design.priority, design.type.is_railway(), !design.roundabout,
                      design.type.rank);
  };
  std::vector<int> roads = keys_of(shares);
  std::sort(roads.begin(), roads.end(), [&](int a, int b) { return outranks(network.road(b), network.road(a)); });
  const int least =
      *std::max_element(roads.begin(), roads.end(), [&](int a, int b) { return standing(a) < standing(b); });
  std::erase_if(roads, [&](int road) { return standing(road) != standing(least); });
  double largest = -infinity;
  for (const int road : roads) largest = std::max(largest, shares.at(road));
  // Of those that have much the same share, it is the shortest.
  return *std::find_if(roads.begin(), roads.end(),
                       [&](int road) { return shares.at(road) >= largest - std::abs(largest) * (1 - like_share); });
}

Refusal forced_too_steep(const Network& network, int station, const std::vector<int>& roads, double needed_gradient) {
  const RoadDesign& design = network.road_of(station).design;
  refused::ForcedTooSteep cause{.other_roads = names_of_others(network, roads, network.road_at(station)),
                                .limit_percent = design.type.gradient_limit_percent,
                                .steepest_percent = needed_gradient * 100,
                                .cut_or_fill_m = design.cut_or_fill_m};
  if (const Junction* junction = junction_near(network, station)) {
    cause.junction = junction->name;
    cause.junction_at = junction->position;
  }
  return {network.frame(station).at, std::move(cause)};
}

std::pair<int, Refusal> blame(const Network& network, const std::vector<Violation>& violations) {
  assert(!violations.empty());
  const std::vector<Violation> conflict = worst_conflict(network, violations);
  std::map<int, double> forces;
  for (const Violation& violation : conflict) forces[network.road_at(violation.station)] += violation.force;
  const std::vector<int> roads = keys_of(forces);
  const int road = road_to_refuse(network, forces);

  const Violation* worst = &conflict.front();
  double steepest = 0;
  for (const Violation& violation : conflict) {
    if (network.road_at(violation.station) != road) continue;
    if (network.road_at(worst->station) != road || violation.force > worst->force) worst = &violation;
    if (violation.kind == Violation::Kind::gradient) steepest = std::max(steepest, violation.value);
  }
  const Vec2 at = network.frame(worst->station).at;
  const Names others = names_of_others(network, roads, road);
  const Junction* junction = junction_near(network, worst->station);
  const bool pinned = std::any_of(conflict.begin(), conflict.end(),
                                  [](const Violation& violation) { return violation.kind == Violation::Kind::pin; });
  const bool side_by_side =
      !network.role(worst->station).on_platform && !others.empty() &&
      std::any_of(conflict.begin(), conflict.end(), [&](const Violation& violation) {
        return violation.kind == Violation::Kind::disagreement && !network.role(violation.station).on_platform;
      });
  if (side_by_side) return {road, {at, refused::OverlapsAtAnotherHeight{others}}};
  if (junction != nullptr && pinned && network.role(worst->station).in_patch)
    return {
        road,
        {junction->position, refused::PinnedApart{junction->name, without(junction->roads, network.road(road).name)}}};
  return {road, forced_too_steep(network, worst->station, roads, steepest)};
}

Refusals blame_each(const Network& network, std::vector<Violation> violations, const std::function<bool(int)>& counts) {
  Refusals refusals;
  while (std::any_of(violations.begin(), violations.end(),
                     [](const Violation& violation) { return violation.is_broken; })) {
    // The weak violations between two conflicts would make them one.
    std::vector<Violation> strong = violations;
    std::erase_if(strong, [least = strongest(violations).force * conflict_force_share](const Violation& violation) {
      return violation.force < least;
    });
    if (counts(strongest(strong).station)) refusals.insert(blame(network, strong));
    const auto eased =
        distances_from(network, stations_under(worst_conflict(network, strong)), eased_m, Across::overlaps);
    std::erase_if(violations, [&](const Violation& violation) { return eased.contains(violation.station); });
  }
  return refusals;
}

}  // namespace bakewell
