#include "geometry/exports/links.h"

#include <algorithm>
#include <cmath>

#include "core/groups.h"
#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

// Intersections this close along a road are one hub.
constexpr double same_hub_m = 3;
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

LinkMap map_links(const std::vector<Road>& roads, const std::vector<Intersection>& intersections,
                  const std::vector<bool>& in_use) {
  // Cuts are numbered by their intersections, and then two for each road's ends.
  std::vector<std::vector<Cut>> cuts(roads.size());
  for (int number = 0; number < count_of(intersections); ++number) {
    const Intersection& intersection = intersections[number];
    if (intersection.kind == Intersection::Kind::overpass || !in_use[intersection.first.road] ||
        !in_use[intersection.second.road])
      continue;
    for (const Touch& touch : {intersection.first, intersection.second})
      cuts[touch.road].push_back({touch.chainage_m, number});
  }
  LinkMap map{.leaving = std::vector<std::vector<int>>(intersections.size() + 2 * roads.size())};
  UnionFind hubs(map.leaving.size());
  for (int road = 0; road < count_of(roads); ++road) {
    if (!in_use[road]) continue;
    std::vector<Cut>& along = cuts[road];
    along.push_back({0, count_of(intersections) + 2 * road});
    along.push_back({roads[road].plan.length_m(), count_of(intersections) + 2 * road + 1});
    std::sort(along.begin(), along.end());
    for (size_t i = 1; i < along.size(); ++i) {
      const Cut& from = along[i - 1];
      const Cut& to = along[i];
      if (to.chainage_m - from.chainage_m < same_hub_m) {
        hubs.join(from.number, to.number);
        continue;
      }
      map.links.push_back({road, from.chainage_m, to.chainage_m, from.number, to.number});
      map.links.push_back({road, to.chainage_m, from.chainage_m, to.number, from.number});
    }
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
