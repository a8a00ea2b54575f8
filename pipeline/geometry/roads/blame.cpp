#include "geometry/roads/blame.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "core/groups.h"
#include "core/text.h"

namespace bakewell {
namespace {

// Strains this near each other are one conflict.
constexpr double conflict_gap_m = 30;
constexpr double conflict_force_share = 0.1;
// To leave out a road may end any strain this near to its conflict.
constexpr double eased_m = 60;
constexpr double kept_pin_m = 0.1;

const Strain& strongest(const std::vector<Strain>& strains) {
  return *std::max_element(strains.begin(), strains.end(),
                           [](const Strain& a, const Strain& b) { return a.force < b.force; });
}

std::vector<int> stations_under(const std::vector<Strain>& strains) {
  std::vector<int> stations;
  stations.reserve(strains.size());
  for (const Strain& strain : strains) stations.push_back(strain.station);
  return stations;
}

std::vector<Strain> worst_conflict(const Network& network, const std::vector<Strain>& strains,
                                   const std::vector<std::vector<int>>& links) {
  std::vector<Strain> conflict{strongest(strains)};
  for (size_t before = 0; conflict.size() > before;) {
    before = conflict.size();
    const auto near = distances_from(network, stations_under(conflict), conflict_gap_m, links);
    conflict.clear();
    std::copy_if(strains.begin(), strains.end(), std::back_inserter(conflict),
                 [&](const Strain& strain) { return near.contains(strain.station); });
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
    if (road != except) names.push_back(road_id(network.roads[road].name).text());
  }
  return names;
}

}  // namespace

std::pair<int, RoadRefusal> blame(const Network& network, const std::vector<Strain>& strains,
                                  const std::vector<std::vector<int>>& links) {
  const std::vector<Strain> conflict = worst_conflict(network, strains, links);
  std::vector<int> roads;
  roads.reserve(conflict.size());
  for (const Strain& strain : conflict) roads.push_back(network.roles[strain.station].road);
  sort_unique(roads);
  const int road = *std::max_element(roads.begin(), roads.end(),
                                     [&](int a, int b) { return outranks(network.roads[a], network.roads[b]); });

  const Strain* worst = &conflict.front();
  double steepest = 0;
  for (const Strain& strain : conflict) {
    if (network.roles[strain.station].road != road) continue;
    if (network.roles[worst->station].road != road || strain.force > worst->force) worst = &strain;
    if (strain.kind == Strain::Kind::gradient) steepest = std::max(steepest, strain.value);
  }
  const Vec2 at = network.stations[worst->station].rib.at;
  const double limit_percent = network.roads[road].design.type.gradient_limit_percent;
  const std::string others = listed(other_roads(network, roads, road), 4);
  const Junction* junction = junction_near(network, worst->station);
  const bool pinned = std::any_of(conflict.begin(), conflict.end(),
                                  [](const Strain& strain) { return strain.kind == Strain::Kind::pin; });
  const bool side_by_side =
      !network.roles[worst->station].on_platform && !others.empty() &&
      std::any_of(conflict.begin(), conflict.end(), [&](const Strain& strain) {
        return strain.kind == Strain::Kind::disagreement && !network.roles[strain.station].on_platform;
      });
  if (side_by_side) {
    return {road,
            {RoadRefusal::Kind::overlap, at,
             fmt::format("its carriageway overlaps {} near {}, and they cannot be brought to one level", others,
                         place_text(at)),
             "Move them apart, or say `bridge: true` on the upper one."}};
  }
  if (junction != nullptr && pinned && network.roles[worst->station].patch >= 0) {
    return {road,
            {RoadRefusal::Kind::junction, junction->position,
             fmt::format("pinned heights keep it from meeting {} at junction/{} {}",
                         listed(other_roads(network, junction->roads, road), 4), junction->name,
                         place_text(junction->position)),
             "Give the roads the same height there, remove the pins, or say `bridge: true` on the upper one."}};
  }
  std::string forced_by = others.empty() ? "the level turn that a tight bend or loop needs" : "its join with " + others;
  if (junction != nullptr) forced_by = fmt::format("junction/{} at {}", junction->name, place_text(junction->position));
  const std::string needed =
      steepest * 100 > limit_percent ? fmt::format(" (to at least {:.1f}%)", steepest * 100) : "";
  return {road,
          {RoadRefusal::Kind::gradient, at,
           fmt::format("{} forces it over its gradient limit of {:g}%{} near {}, even with {:g} m of cut or fill",
                       forced_by, limit_percent, needed, place_text(at), network.roads[road].design.cut_or_fill_m),
           "Ease the ground or the line there, or, if it is meant to be steep, give it a higher `max_gradient` with a "
           "reason."}};
}

std::map<int, RoadRefusal> blame_each(const Network& network, std::vector<Strain> strains,
                                      const std::vector<std::vector<int>>& links) {
  std::map<int, RoadRefusal> refusals;
  while (std::any_of(strains.begin(), strains.end(), [](const Strain& strain) { return strain.is_broken; })) {
    // The weak strains between two conflicts would make them one.
    std::vector<Strain> strong = strains;
    std::erase_if(strong, [least = strongest(strains).force * conflict_force_share](const Strain& strain) {
      return strain.force < least;
    });
    refusals.insert(blame(network, strong, links));
    const auto eased = distances_from(network, stations_under(worst_conflict(network, strong, links)), eased_m, links);
    std::erase_if(strains, [&](const Strain& strain) { return eased.contains(strain.station); });
  }
  return refusals;
}

std::pair<int, RoadRefusal> blame_stack(const Network& network, const Headroom& gap, const RoadLimits& limits) {
  const bool is_lower =
      !network.roads[gap.upper_road].design.is_bridge() && network.roads[gap.lower_road].design.is_tunnel();
  const std::string& other = network.roads[is_lower ? gap.upper_road : gap.lower_road].name;
  const double full_m = limits.headroom_m + limits.skirt_m;
  std::string cause = fmt::format(
      "it must pass {} road/{} at {}, and the two lack {:.1f} m of the least {:g} m between them ({:.1f} m of full "
      "headroom)",
      is_lower ? "under" : "over", other, place_text(gap.at), limits.least_headroom_m - gap.surface_gap_m,
      limits.least_headroom_m, full_m - gap.surface_gap_m);
  return {is_lower ? gap.lower_road : gap.upper_road, {RoadRefusal::Kind::overlap, gap.at, std::move(cause)}};
}

std::string changes_for(const Network& network, const std::vector<int>& stations, const std::vector<Level>& levels,
                        bool without_pins) {
  std::map<int, double> steepest_percent;
  std::vector<int> pinned;
  for (size_t k = 1; k < stations.size(); ++k) {
    const int i = stations[k];
    const int road = network.roles[i].road;
    if (stations[k - 1] != i - 1 || network.roles[i - 1].road != road) continue;
    const double percent = std::abs(levels[i].z - levels[i - 1].z) / network.gap_m(i - 1, i) * 100;
    steepest_percent[road] = std::max(steepest_percent[road], percent);
    for (const Pin& pin : network.roads[road].plan.pins) {
      const int at = network.station_at({road, pin.chainage_m});
      if (without_pins && (at == i || at == i - 1) && std::abs(levels[at].z - pin.z) > kept_pin_m)
        pinned.push_back(road);
    }
  }
  sort_unique(pinned);
  Names changes;
  if (!pinned.empty()) changes.push_back("remove the pinned heights of " + listed(other_roads(network, pinned, -1)));
  for (const auto& [road, percent] : steepest_percent) {
    if (percent > network.roads[road].design.type.gradient_limit_percent)
      changes.push_back(fmt::format("give road/{} `max_gradient: {{percent: {}, reason: ...}}`",
                                    network.roads[road].name, ceil_int(percent + 1)));
  }
  return changes.empty() ? "" : "To make room, " + joined(changes, ", and ") + ".";
}

std::string crossing_at_grade(const Network& network, const Headroom& gap) {
  Names changes;
  for (const int number : {gap.upper_road, gap.lower_road}) {
    const Road& road = network.roads[number];
    if (!road.design.is_on_ground())
      changes.push_back(
          fmt::format("`{}: false` of road/{}", road.design.is_bridge() ? "bridge" : "tunnel", road.name));
  }
  if (changes.empty()) return "Move the two apart there, or lengthen the bridge or tunnel that is next to them.";
  return "No gradient gives them room. Lengthen the ramps, or say " + listed(changes) + " to cross at grade.";
}

}  // namespace bakewell
