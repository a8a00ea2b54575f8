#include "geometry/exports/way_graph.h"

#include <algorithm>
#include <set>

#include "core/box_index.h"
#include "geometry/exports/traffic_ways.h"
#include "geometry/exports/walking_ways.h"
#include "geometry/roads/plan/frames.h"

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

}  // namespace

std::vector<Cell> way_parts_of(const Road& road, const std::vector<NamedIntersection>& intersections) {
  std::vector<Cell> parts{part_at_chainage(road, 0), part_at_chainage(road, road.plan.length_m())};
  for (const NamedIntersection& intersection : intersections) {
    for (const NamedIntersection::Side* side : {&intersection.first, &intersection.second}) {
      if (side->road == road.name) parts.push_back(part_at_chainage(road, side->chainage_m));
    }
  }
  sort_unique(parts);
  return parts;
}

std::vector<int> hubs_needed_by(Cell part, const std::vector<Road>& roads, const LinkMap& map) {
  std::vector<int> frontier;
  for (int hub = 0; hub < count_of(map.leaving); ++hub) {
    if (parts_of_hub(roads, map, hub).contains(part)) frontier.push_back(hub);
  }
  // A link stops short of the hub at each end, and a corner may be looked for beyond short links.
  std::set<int> walked(frontier.begin(), frontier.end());
  std::vector<int> needed = frontier;
  for (int passed = 0; passed <= most_links_passed; ++passed) {
    for (const int hub : std::exchange(frontier, {})) {
      for (const int number : map.leaving[hub]) {
        const Link& link = map.links[number];
        needed.push_back(link.to_hub);
        if (link.length_m() < short_link_m && walked.insert(link.to_hub).second) frontier.push_back(link.to_hub);
      }
    }
  }
  sort_unique(needed);
  return needed;
}

WayGraph draw_way_part(Cell part, const RoadSet& roads, bool drive_on_right, Survey& survey) {
  LinkMap map = map_links(roads.roads, roads.intersections);
  std::vector<bool> owns_hub;
  for (int hub = 0; hub < count_of(map.leaving); ++hub) {
    const std::set<Cell> parts = parts_of_hub(roads.roads, map, hub);
    owns_hub.push_back(!parts.empty() && *parts.begin() == part);
  }
  WayDrawer drawer(roads, std::move(map), std::move(owns_hub), survey);
  draw_traffic_ways(drawer, drive_on_right);
  draw_walking_ways(drawer);
  return drawer.finish();
}

}  // namespace bakewell
