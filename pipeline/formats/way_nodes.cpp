#include "formats/way_nodes.h"

#include <algorithm>

namespace bakewell {
namespace {

bool is_driveway(const NetworkRoads::Entry& road) { return road.spec.type == "driveway"; }

}  // namespace

WayNodes::WayNodes(const std::vector<NetworkRoads::Entry>& roads) : roads_(roads) {
  for (int road = 0; road < count_of(roads); ++road) {
    const std::vector<DrawnPoint>& points = roads[road].spec.points;
    for (int point = 0; point < count_of(points) && !roads[road].is_railway; ++point)
      nodes_.push_back({points[point].at, road, point});
  }
  std::sort(nodes_.begin(), nodes_.end());
}

std::vector<WayNode> WayNodes::at(Vec2 place) const {
  const auto first = std::lower_bound(nodes_.begin(), nodes_.end(), WayNode{place});
  return {first, std::find_if(first, nodes_.end(), [&](const WayNode& node) { return node.at != place; })};
}

bool WayNodes::is_junction(Vec2 place) const {
  int ways = 0;
  for (const WayNode& node : at(place)) {
    if (!is_driveway(roads_[node.road]))
      ways += int{node.point > 0} + int{node.point + 1 < count_of(roads_[node.road].spec.points)};
  }
  return ways > 2;
}

std::optional<WayNodes::Arrival> WayNodes::junction_after(WayNode from, int flow, double reach_m) const {
  const auto leads_on = [&](const WayNode& node, int way) {
    const RoadSpec& road = roads_[node.road].spec;
    return way > 0 ? node.point + 1 < count_of(road.points) : node.point > 0 && !road.one_way;
  };
  // Two ways of no length may lead round for ever.
  constexpr int most_steps = 1000;
  Arrival walk{from, flow};
  if (flow < 0 && roads_[from.road].spec.one_way) return std::nullopt;
  for (int step = 0; step < most_steps; ++step) {
    if (!leads_on(walk.node, walk.flow)) {
      std::vector<WayNode> next = at(walk.node.at);
      std::erase_if(next, [&](const WayNode& node) { return node == walk.node || is_driveway(roads_[node.road]); });
      if (next.empty()) return std::nullopt;
      walk.node = next.front();
      walk.flow = walk.node.point == 0 ? 1 : -1;
      if (!leads_on(walk.node, walk.flow)) return std::nullopt;
    }
    walk.node.point += walk.flow;
    const Vec2 place = roads_[walk.node.road].spec.points[walk.node.point].at;
    walk.distance_m += distance(std::exchange(walk.node.at, place), place);
    if (walk.distance_m > reach_m) return std::nullopt;
    const bool leaves_driveway = is_driveway(roads_[walk.node.road]) && at(place).size() > 1;
    if (leaves_driveway || is_junction(place)) return walk;
  }
  return std::nullopt;
}

}  // namespace bakewell
