#include "geometry/traffic/links.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/groups.h"
#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

constexpr double bearing_over_m = 8;

struct Cut {
  double chainage_m = 0;
  int number = 0;

  friend auto operator<=>(const Cut&, const Cut&) = default;
};

double bearing_rad(const Road& road, const Link& link) {
  const Vec2 way = frame_at(road.plan.frames, link.chainage_m(std::min(bearing_over_m, link.length_m()))).at -
                   frame_at(road.plan.frames, link.from_m).at;
  return std::atan2(way.y, way.x);
}

}  // namespace

int LinkMap::leftmost_after(int link) const {
  const std::vector<int>& ways = leaving[links[link].to_hub];
  return ways[static_cast<size_t>(std::find(ways.begin(), ways.end(), reverse_of(link)) - ways.begin() + 1) %
              ways.size()];
}

std::vector<Intersection> number_intersections(const std::vector<Road>& roads,
                                               const std::vector<std::vector<NamedIntersection>>& named,
                                               Names& absent) {
  const auto touch_of = [&](const NamedIntersection::Side& side) {
    const auto found =
        std::partition_point(roads.begin(), roads.end(), [&](const Road& road) { return road.name < side.road; });
    const bool is_there = found != roads.end() && found->name == side.road;
    return Touch{is_there ? static_cast<int>(found - roads.begin()) : -1, side.chainage_m};
  };
  std::vector<Intersection> intersections;
  for (int road = 0; road < count_of(roads); ++road) {
    for (const NamedIntersection& item : named[road]) {
      const Touch first = touch_of(item.first);
      const Touch second = touch_of(item.second);
      // Both of its roads list it.
      if (!item.is_at_grade() || (first.road >= 0 && first.road != road)) continue;
      const std::string& other = first.road == road ? item.second.road : item.first.road;
      intersections.push_back({item.kind, first, second, item.at, item.runs_on});
      absent.push_back(std::min(first.road, second.road) < 0 ? other : "");
    }
  }
  return intersections;
}

double chainage_of_m(const Road& road, const Barrier& barrier) {
  return nearest_foot(road.plan.frames, barrier.at).chainage_m;
}

double turn_room_m(const Road& road, const Road& other) {
  constexpr double least_room_m = 2;
  constexpr double most_room_m = 5.5;
  // Of the kerb's radius, which may not have fitted whole.
  constexpr double radius_share = 0.55;
  const double radius_m = std::min(road.design.type.corner_radius_m, other.design.type.corner_radius_m);
  return other.design.section.width_m / 2 + std::clamp(radius_m * radius_share, least_room_m, most_room_m);
}

LinkMap map_links(const std::vector<Road>& roads, const std::vector<Intersection>& intersections) {
  // Cuts are numbered by their intersections, and then by each road's ends and barriers.
  std::vector<std::vector<Cut>> cuts(roads.size());
  for (int number = 0; number < count_of(intersections); ++number) {
    const Intersection& intersection = intersections[number];
    for (const Touch& touch : {intersection.first, intersection.second}) {
      if (touch.road >= 0) cuts[touch.road].push_back({touch.chainage_m, number});
    }
  }
  int cut_count = count_of(intersections);
  for (int road = 0; road < count_of(roads); ++road) {
    cuts[road].push_back({0, cut_count++});
    cuts[road].push_back({roads[road].plan.length_m(), cut_count++});
    for (const Barrier& barrier : roads[road].spec.law.barriers)
      cuts[road].push_back({chainage_of_m(roads[road], barrier), cut_count++});
  }
  LinkMap map{.leaving = std::vector<std::vector<int>>(static_cast<size_t>(cut_count))};
  UnionFind hubs(map.leaving.size());
  for (int road = 0; road < count_of(roads); ++road) {
    std::vector<Cut>& along = cuts[road];
    std::sort(along.begin(), along.end());
    // However short it is, a road that has a law of its own keeps a link to hold that.
    const double length_m = roads[road].plan.length_m();
    const bool needs_link = length_m < same_hub_m && roads[road].spec.law.keeps_any_out();
    int link_count = 0;
    for (size_t i = 1; i < along.size(); ++i) {
      const Cut& from = along[i - 1];
      const Cut& to = along[i];
      const bool spans_middle = from.chainage_m < length_m / 2 && to.chainage_m >= length_m / 2;
      if (to.chainage_m - from.chainage_m < same_hub_m && !(needs_link && spans_middle)) {
        hubs.join(from.number, to.number);
        continue;
      }
      map.links.push_back({road, from.chainage_m, to.chainage_m, from.number, to.number});
      map.links.push_back({road, to.chainage_m, from.chainage_m, to.number, from.number});
      for (const char way : {'f', 'b'})
        map.link_names.push_back(fmt::format("{}:{}{}", roads[road].name, way, link_count));
      ++link_count;
    }
  }
  map.is_junction.resize(map.leaving.size());
  for (int number = 0; number < count_of(intersections); ++number) {
    map.hubs_of_intersections.push_back(hubs.leader(number));
    if (intersections[number].kind != Intersection::Kind::butt) map.is_junction[hubs.leader(number)] = true;
  }
  std::vector<double> bearings_rad;
  for (Link& link : map.links) {
    link.from_hub = hubs.leader(link.from_hub);
    link.to_hub = hubs.leader(link.to_hub);
    map.leaving[link.from_hub].push_back(count_of(bearings_rad));
    bearings_rad.push_back(bearing_rad(roads[link.road], link));
  }
  for (std::vector<int>& ways : map.leaving)
    std::stable_sort(ways.begin(), ways.end(), [&](int a, int b) { return bearings_rad[a] < bearings_rad[b]; });
  return map;
}

}  // namespace bakewell
