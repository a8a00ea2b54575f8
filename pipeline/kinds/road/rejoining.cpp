#include "kinds/road/rejoining.h"

#include <algorithm>
#include <map>

#include "core/groups.h"
#include "geometry/roads/plan/draw.h"
#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

constexpr double farthest_rejoin_m = 30;

using Points = std::vector<DrawnPoint>;

/// On the curve that its points make, which may lie far from the straights between them.
Vec2 nearest_on(const RoadSpec& road, const RoadLimits& limits, Vec2 place) {
  if (check_points(road, limits)) return place;
  const RoadFrames frames = draw_road(road, {}, limits).frames;
  return round_mm(frame_at(frames, nearest_foot(frames, place).chainage_m).at);
}

bool ends_at(const RoadSpec& road, Vec2 node) {
  return !road.closed && (road.points.front().at == node || road.points.back().at == node);
}

/// It does nothing where the road would be turned round.
void move_end(RoadSpec& road, Vec2 node, Vec2 to) {
  Points points = road.points;
  const bool is_start = points.front().at == node;
  if (is_start) std::reverse(points.begin(), points.end());
  const auto is_passed = [&] {
    const Vec2 before = points[points.size() - 2].at;
    return dot(to - before, points.back().at - before) <= 0;
  };
  while (points.size() > 1 && is_passed()) points.pop_back();
  if (points.size() < 2) return;
  points.back() = {to};
  if (is_start) std::reverse(points.begin(), points.end());
  road.points = std::move(points);
  if (road.shared_nodes) std::replace(road.shared_nodes->begin(), road.shared_nodes->end(), node, to);
}

/// `to` is the nearest place on the road that has moved.
void rejoin_end(RoadSpec& road, const std::optional<RoadLock>& lock, Vec2 node, Vec2 to) {
  if (lock) to = lock->drawn_ends[road.points.front().at == node ? 0 : 1];
  if (to != node && distance_to_line(road.points, to) <= farthest_rejoin_m) move_end(road, node, to);
}

}  // namespace

std::vector<MappedJunction> rejoin_moved_roads(const std::vector<MovedRoad>& moved, const RoadLimits& limits,
                                               const LockOf& lock_of, std::vector<NetworkRoads::Entry>& roads) {
  if (moved.empty()) return {};
  std::map<std::string, const Points*> old_points;
  for (const MovedRoad& road : moved) old_points.emplace(road.id, &road.old_points);
  std::map<Vec2, std::vector<size_t>> roads_at;
  for (const MovedRoad& road : moved) {
    for (const DrawnPoint& point : road.old_points) roads_at[point.at];
  }
  const auto has_moved = [&](size_t road) { return old_points.contains(roads[road].id); };
  for (size_t road = 0; road < roads.size(); ++road) {
    for (const DrawnPoint& point : has_moved(road) ? *old_points.at(roads[road].id) : roads[road].spec.points) {
      const auto found = roads_at.find(point.at);
      if (found != roads_at.end() && !contains(found->second, road)) found->second.push_back(road);
    }
  }

  std::vector<MappedJunction> junctions;
  for (auto& [place, sharers] : roads_at) {
    const Vec2 node = place;
    const auto unmoved = std::stable_partition(sharers.begin(), sharers.end(), has_moved);
    if (unmoved == sharers.begin()) continue;
    const Vec2 to = nearest_on(roads[sharers.front()].spec, limits, node);
    // A road that passes through the node holds the others there.
    const auto ends_here = [&](size_t road) { return ends_at(roads[road].spec, node); };
    if (std::all_of(unmoved, sharers.end(), ends_here)) {
      for (auto other = unmoved; other != sharers.end(); ++other)
        rejoin_end(roads[*other].spec, lock_of(roads[*other].id), node, to);
    }
    for (auto own = sharers.begin(); own != unmoved; ++own) {
      for (auto other = own + 1; other != sharers.end(); ++other)
        junctions.push_back({roads[*own].id, roads[*other].id, node});
    }
  }
  return junctions;
}

std::vector<MappedJunction> lost_junctions(std::vector<MappedJunction> mapped,
                                           const std::vector<NamedIntersection>& intersections) {
  for (const NamedIntersection& kept : intersections) {
    const auto gap_m = [&](const MappedJunction& junction) {
      const bool is_of_both =
          std::minmax(junction.moved, junction.other) == std::minmax(kept.first.road, kept.second.road);
      return is_of_both && kept.is_at_grade() ? distance(junction.at, kept.at) : infinity;
    };
    const auto is_nearer = [&](const MappedJunction& a, const MappedJunction& b) { return gap_m(a) < gap_m(b); };
    const auto nearest = std::min_element(mapped.begin(), mapped.end(), is_nearer);
    if (nearest != mapped.end() && gap_m(*nearest) < infinity) mapped.erase(nearest);
  }
  return mapped;
}

}  // namespace bakewell
