#include "geometry/traffic/way_graph.h"

#include <algorithm>
#include <set>

#include "core/box_index.h"
#include "geometry/roads/plan/frames.h"
#include "geometry/traffic/traffic_ways.h"
#include "geometry/traffic/walking_ways.h"

namespace bakewell {
namespace {

Cell part_at_chainage(const Road& road, double chainage_m) {
  return cell_at(frame_at(road.plan.frames, chainage_m).at, way_part_m);
}

/// Those in which its links start.
std::set<Cell> parts_of_hub(const std::vector<Road>& roads, const LinkMap& map, int hub) {
  std::set<Cell> parts;
  for (const int link : map.leaving[hub])
    parts.insert(part_at_chainage(roads[map.links[link].road], map.links[link].from_m));
  return parts;
}

/// Its own, and those beyond short links, where a corner may be looked for.
std::set<int> hubs_walked_from(Cell part, const std::vector<Road>& roads, const LinkMap& map) {
  std::vector<int> frontier;
  for (int hub = 0; hub < count_of(map.leaving); ++hub) {
    if (parts_of_hub(roads, map, hub).contains(part)) frontier.push_back(hub);
  }
  std::set<int> walked(frontier.begin(), frontier.end());
  for (int passed = 0; passed < most_links_passed; ++passed) {
    for (const int hub : std::exchange(frontier, {})) {
      for (const int number : map.leaving[hub]) {
        const Link& link = map.links[number];
        if (link.length_m() < short_link_m && walked.insert(link.to_hub).second) frontier.push_back(link.to_hub);
      }
    }
  }
  return walked;
}

}  // namespace

std::vector<Cell> way_parts_of(const Road& road, const std::vector<NamedIntersection>& intersections) {
  std::vector<Cell> parts{part_at_chainage(road, 0), part_at_chainage(road, road.plan.length_m())};
  for (const NamedIntersection& intersection : intersections) {
    for (const NamedIntersection::Side* side : {&intersection.first, &intersection.second}) {
      if (side->road == road.name) parts.push_back(part_at_chainage(road, side->chainage_m));
    }
  }
  for (const Barrier& barrier : road.spec.law.barriers)
    parts.push_back(part_at_chainage(road, chainage_of_m(road, barrier)));
  sort_unique(parts);
  return parts;
}

std::vector<int> hubs_needed_by(Cell part, const std::vector<Road>& roads, const LinkMap& map) {
  std::vector<int> needed;
  for (const int hub : hubs_walked_from(part, roads, map)) {
    needed.push_back(hub);
    // A link stops short of the hub at each end.
    for (const int link : map.leaving[hub]) needed.push_back(map.links[link].to_hub);
  }
  sort_unique(needed);
  return needed;
}

void add_heights_needed_by(Cell part, const LinkMap& map, const CentreHeights& centre_z, RoadSet& roads) {
  for (const Road& road : roads.roads) roads.centre_z.emplace_back(road.plan.frames.size());
  for (const int hub : hubs_walked_from(part, roads.roads, map)) {
    for (const int number : map.leaving[hub]) {
      const Link& link = map.links[number];
      const RoadFrames& frames = roads.roads[link.road].plan.frames;
      const size_t first = std::max<size_t>(1, frame_from(frames, std::min(link.from_m, link.to_m))) - 1;
      const size_t end = std::min(frames.size(), frame_from(frames, std::max(link.from_m, link.to_m)) + 2);
      std::copy_n(&centre_z(link.road)[first], end - first, &roads.centre_z[link.road][first]);
    }
  }
}

WayGraph draw_way_part(Cell part, const RoadSet& roads, double sideways_m_s2, Survey& survey) {
  LinkMap map = map_links(roads.roads, roads.intersections);
  std::vector<bool> owns_hub;
  for (int hub = 0; hub < count_of(map.leaving); ++hub) {
    const std::set<Cell> parts = parts_of_hub(roads.roads, map, hub);
    owns_hub.push_back(!parts.empty() && *parts.begin() == part);
  }
  WayDrawer drawer(roads, std::move(map), std::move(owns_hub), survey);
  draw_traffic_ways(drawer, sideways_m_s2);
  draw_walking_ways(drawer);
  return drawer.finish();
}

}  // namespace bakewell
