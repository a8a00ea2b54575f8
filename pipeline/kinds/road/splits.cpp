#include "kinds/road/splits.h"

#include <algorithm>
#include <set>

#include "core/groups.h"

namespace bakewell {
namespace {

struct NetworkPart {
  size_t road_count = 0;
  double length_m = 0;
  std::set<std::string> streets;
};

/// Of refused roads that adjoin.
struct NetworkGap {
  Vec2 at;
  std::set<int> parts;
};

}  // namespace

std::map<std::string, NetworkSplit> find_splits(const std::vector<Road>& drawn,
                                                const std::vector<Intersection>& intersections, const Network& built) {
  UnionFind joined(built.roads.size());
  for (const Intersection& intersection : built.intersections) {
    if (intersection.kind != Intersection::Kind::overpass)
      joined.join(intersection.first.road, intersection.second.road);
  }
  std::map<std::string, int> part_of;
  std::map<int, NetworkPart> parts;
  for (int road = 0; road < count_of(built.roads); ++road) {
    const Road& own = built.roads[road];
    NetworkPart& part = parts[part_of[own.name] = joined.leader(road)];
    ++part.road_count;
    part.length_m += own.plan.length_m();
    if (!own.spec.street.empty()) part.streets.insert(own.spec.street);
  }

  const auto is_refused = [&](Touch touch) { return !part_of.contains(drawn[touch.road].name); };
  UnionFind refused(drawn.size());
  for (const Intersection& intersection : intersections) {
    if (intersection.kind != Intersection::Kind::overpass && is_refused(intersection.first) &&
        is_refused(intersection.second))
      refused.join(intersection.first.road, intersection.second.road);
  }
  std::map<int, NetworkGap> gaps;
  for (const Intersection& intersection : intersections) {
    if (intersection.kind == Intersection::Kind::overpass ||
        is_refused(intersection.first) == is_refused(intersection.second))
      continue;
    const auto [lost, kept] = is_refused(intersection.first) ? std::pair(intersection.first, intersection.second)
                                                             : std::pair(intersection.second, intersection.first);
    NetworkGap& gap = gaps[refused.leader(lost.road)];
    gap.at = intersection.at;
    gap.parts.insert(part_of.at(drawn[kept.road].name));
  }

  std::map<std::string, NetworkSplit> splits;
  for (auto& [road, gap] : gaps) {
    if (gap.parts.size() < 2) continue;
    const auto is_shorter = [&](int a, int b) { return parts.at(a).length_m < parts.at(b).length_m; };
    gap.parts.erase(std::max_element(gap.parts.begin(), gap.parts.end(), is_shorter));
    NetworkSplit& split = splits[drawn[road].name] = {gap.at};
    for (const int number : gap.parts) {
      const NetworkPart& part = parts.at(number);
      split.road_count += part.road_count;
      split.length_m += part.length_m;
      split.streets.insert(split.streets.end(), part.streets.begin(), part.streets.end());
    }
    sort_unique(split.streets);
  }
  return splits;
}

}  // namespace bakewell
