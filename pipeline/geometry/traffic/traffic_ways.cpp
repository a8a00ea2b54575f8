#include "geometry/traffic/traffic_ways.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "geometry/traffic/bend_speeds.h"
#include "geometry/traffic/lane_layout.h"
#include "geometry/traffic/right_of_way.h"
#include "geometry/traffic/walking_ways.h"

namespace bakewell {
namespace {

using Kind = WayGraph::Kind;

constexpr double longest_change_m = 80;
constexpr double least_lead_in_m = 0.5;

Line path_of(const std::vector<Spot>& spots) {
  Line path;
  path.reserve(spots.size());
  for (const Spot& spot : spots) path.push_back(spot.at.xy());
  return path;
}

class TrafficDrawer {
 public:
  TrafficDrawer(WayDrawer& drawer, double sideways_m_s2)
      : drawer_(drawer),
        map_(drawer.map()),
        law_(drawer.roads(), map_),
        sideways_m_s2_(sideways_m_s2),
        lanes_(map_.links.size()) {}

  void draw() {
    for (int link = 0; link < count_of(map_.links); ++link) {
      if (drawer_.owns_link(link) && !is_narrow(law_, link)) lanes_of(link);
    }
    for (int hub = 0; hub < count_of(map_.leaving); ++hub) {
      if (drawer_.owns_hub(hub)) add_turns(hub);
    }
  }

 private:
  double speed_on_kph(int link) const { return drawer_.road_of(link).speed_kph(map_.links[link].flow()); }

  WayGraph::Traffic traffic_along(const Line& path, Modes modes, double speed_kph) const {
    const std::vector<double> speeds_kph = bend_speeds_kph(path, sideways_m_s2_);
    return {modes, speed_kph, advised_kph(*std::min_element(speeds_kph.begin(), speeds_kph.end()), speed_kph)};
  }

  /// With no change of lane if the two are the same.
  std::vector<Spot> line_between(int link, double from_m, double to_m, int from_lane, int to_lane) const {
    const Road& road = drawer_.road_of(link);
    const int flow = map_.links[link].flow();
    const double change_m = std::min(longest_change_m, to_m - from_m);
    return drawer_.line_along(link, from_m, to_m, [&](const Frame& frame, double along_m) {
      const double share = ease(0.5 + (along_m - (from_m + to_m) / 2) / change_m);
      return flow * mix(road.lane_offset_m(flow, from_lane, frame), road.lane_offset_m(flow, to_lane, frame), share);
    });
  }

  /// In enough sections for a vehicle to cross from the first lane to the last, one change in each.
  void add_lanes(int link) {
    const int count = lane_count_of(law_, link);
    const int sections = std::max(1, count - 1);
    const auto along_m = [&, reach = reach_of_lanes(drawer_, law_, link)](int section) {
      return mix(reach.start_m, reach.wait_m, static_cast<double>(section) / sections);
    };
    std::vector<std::vector<WayDrawer::End>> nodes(static_cast<size_t>(count));
    for (int lane = 0; lane < count; ++lane) {
      const std::string id = lane_id(map_, link, lane);
      for (int section = 0; section < sections; ++section) {
        const std::vector<Spot> spots = line_between(link, along_m(section), along_m(section + 1), lane, lane);
        if (section == 0) nodes[lane].push_back(drawer_.add_node(id + ".0", spots.front()));
        nodes[lane].push_back(drawer_.add_node(fmt::format("{}.{}", id, section + 1), spots.back()));
      }
      lanes_[link].push_back({nodes[lane].front(), nodes[lane].back(), id});
    }
    if (!drawer_.owns_link(link)) return;
    for (int section = 0; section < sections; ++section) {
      const auto id_of = [&](int lane) { return fmt::format("{}.{}", lanes_[link][lane].id, section); };
      for (int from = 0; from < count; ++from) {
        for (int to = std::max(0, from - 1); to <= std::min(count - 1, from + 1); ++to) {
          const std::vector<Spot> spots = line_between(link, along_m(section), along_m(section + 1), from, to);
          WayGraph::Traffic traffic = traffic_along(path_of(spots), law_.modes_on(link), speed_on_kph(link));
          if (from != to) {
            traffic.control = Control::give_way;
            traffic.gives_way_to = {id_of(to)};
            // Traffic that moves out waits for any that moves in across it, or into the same lane.
            if (to > from) traffic.gives_way_to.push_back(fmt::format("{}>{}", id_of(to), from));
            if (to > from && to + 1 < count) traffic.gives_way_to.push_back(fmt::format("{}>{}", id_of(to + 1), to));
          }
          drawer_.join({.kind = from == to ? Kind::lane : Kind::change,
                        .id = id_of(from) + (from == to ? "" : fmt::format(">{}", to)),
                        .road = map_.links[link].road,
                        .lane = to,
                        .traffic = std::move(traffic)},
                       nodes[from][section], nodes[to][section + 1], {spots.begin() + 1, spots.end() - 1});
        }
      }
    }
  }

  /// From the kerb. They are drawn when they are first asked for.
  const std::vector<WayDrawer::Way>& lanes_of(int link) {
    if (lanes_[link].empty()) add_lanes(link);
    return lanes_[link];
  }

  const WayDrawer::End& start_of(const Movement& movement) {
    return lanes_of(movement.steps.front().from_link)[movement.steps.front().from_lane].finish;
  }
  const WayDrawer::End& end_of(const Movement& movement) {
    return lanes_of(movement.steps.back().to_link)[movement.steps.back().to_lane].start;
  }

  /// Between its two nodes.
  std::vector<Spot> spots_of(const Movement& movement) {
    const HubTurn& first = movement.steps.front();
    const LaneReach reach = reach_of_lanes(drawer_, law_, first.from_link);
    std::vector<Spot> spots{start_of(movement).spot};
    if (reach.turn_m > reach.wait_m + least_lead_in_m)
      spots = line_between(first.from_link, reach.wait_m, reach.turn_m, first.from_lane, first.from_lane);
    for (size_t i = 1; i < movement.steps.size(); ++i) {
      const HubTurn& step = movement.steps[i];
      const LaneReach narrow = reach_of_lanes(drawer_, law_, step.from_link);
      const std::vector<Spot> through =
          line_between(step.from_link, narrow.start_m, narrow.turn_m, step.from_lane, step.from_lane);
      append(spots, WayDrawer::curve(spots.back(), through.front()));
      append(spots, through);
    }
    append(spots, WayDrawer::curve(spots.back(), end_of(movement).spot));
    spots.erase(spots.begin());
    return spots;
  }

  const std::vector<DrawnMovement>& movements_of(int hub) {
    const auto [entry, is_new] = movements_.try_emplace(hub);
    if (!is_new) return entry->second;
    for (const Movement& movement : movements_from(law_, hub)) {
      Line path{start_of(movement).spot.at.xy()};
      append(path, path_of(spots_of(movement)));
      path.push_back(end_of(movement).spot.at.xy());
      entry->second.push_back({movement, law_.approach_of(movement.steps.front().from_link), std::move(path)});
    }
    return entry->second;
  }

  /// Those whose movements may meet one that starts at that hub: all that narrows join it to, their close neighbours,
  /// and all that narrows join those to.
  std::vector<int> hubs_near(int hub) const {
    std::vector<int> hubs{hub};
    const auto spread = [&](size_t from, const auto& crosses) {
      for (const int link : map_.leaving[hubs[from]]) {
        if (crosses(link) && !contains(hubs, map_.links[link].to_hub)) hubs.push_back(map_.links[link].to_hub);
      }
    };
    const auto has_narrow = [&](int link) { return is_narrow(law_, link) || is_narrow(law_, reverse_of(link)); };
    const auto is_short = [&](int link) { return map_.links[link].length_m() < short_link_m; };
    for (size_t i = 0; i < hubs.size(); ++i) spread(i, has_narrow);
    for (size_t i = 0, joined = hubs.size(); i < joined; ++i) spread(i, is_short);
    for (size_t i = 0; i < hubs.size(); ++i) spread(i, has_narrow);
    return hubs;
  }

  WayGraph::Traffic traffic_of(const DrawnMovement& drawn, const std::vector<int>& hubs) {
    const Movement& movement = drawn.movement;
    WayGraph::Traffic traffic = traffic_along(drawn.path, movement.modes, speed_on_kph(movement.steps.back().to_link));
    for (const int hub : hubs) {
      for (const DrawnMovement& other : movements_of(hub)) {
        if (gives_way(law_, drawn, other)) traffic.gives_way_to.push_back(movement_id(map_, other.movement));
      }
    }
    traffic.control =
        std::max(drawn.approach.control, traffic.gives_way_to.empty() ? Control::none : Control::give_way);
    if (traffic.control == Control::signal) traffic.signals = drawn.approach.passage->junction;
    traffic.bans = movement.bans;
    for (size_t i = 1; i < movement.steps.size(); ++i)
      traffic.by.push_back(drawer_.road_of(movement.steps[i].from_link).name);
    return traffic;
  }

  void add_turns(int hub) {
    const std::vector<int> hubs = hubs_near(hub);
    for (const DrawnMovement& drawn : movements_of(hub)) {
      const Movement& movement = drawn.movement;
      drawer_.join({.kind = Kind::turn,
                    .id = movement_id(map_, movement),
                    .road = map_.links[movement.steps.back().to_link].road,
                    .lane = movement.steps.back().to_lane,
                    .traffic = traffic_of(drawn, hubs)},
                   start_of(movement), end_of(movement), spots_of(movement));
    }
  }

  WayDrawer& drawer_;
  const LinkMap& map_;
  LinkLaw law_;
  double sideways_m_s2_;
  std::vector<std::vector<WayDrawer::Way>> lanes_;       ///< For each link, from the kerb.
  std::map<int, std::vector<DrawnMovement>> movements_;  ///< By hub.
};

}  // namespace

void draw_traffic_ways(WayDrawer& drawer, double sideways_m_s2) { TrafficDrawer(drawer, sideways_m_s2).draw(); }

}  // namespace bakewell
