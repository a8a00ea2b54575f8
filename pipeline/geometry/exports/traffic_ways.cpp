#include "geometry/exports/traffic_ways.h"

#include <fmt/format.h>

#include <algorithm>

#include "geometry/exports/lane_turns.h"
#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

using Kind = WayGraph::Kind;

constexpr double longest_change_m = 80;
constexpr double heading_over_m = 8;
// At a merge the first metres of a slip road may not show which side it lies on.
constexpr double merge_heading_over_m = 60;
// Of a link, for its two setbacks together.
constexpr double most_set_back_share = 0.9;

class TrafficDrawer {
 public:
  TrafficDrawer(WayDrawer& drawer, bool drive_on_right)
      : drawer_(drawer), map_(drawer.map()), drive_on_right_(drive_on_right), lanes_(map_.links.size()) {}

  void draw() {
    for (int link = 0; link < count_of(map_.links); ++link) {
      if (drawer_.owns_link(link) || drawer_.owns_link(reverse_of(link))) add_lanes(link);
    }
    for (int hub = 0; hub < count_of(map_.leaving); ++hub) {
      if (drawer_.owns_hub(hub)) add_turns(map_.leaving[hub]);
    }
  }

 private:
  int flow_of(int link) const { return map_.links[link].runs_forward() ? 1 : -1; }

  /// A slip road's own lanes end where it enters those of the road that it joins.
  double setback_m(int link) const {
    const Link& own = map_.links[link];
    const RoadPlan& plan = drawer_.road_of(link).plan;
    const double merged_m =
        own.runs_forward() ? plan.merged_m[0] - own.from_m : plan.merged_m[1] - (plan.length_m() - own.from_m);
    return std::max(drawer_.setback_m(link, false), merged_m);
  }

  /// With no change of lane if the two are the same.
  std::vector<Spot> line_between(int link, double from_m, double to_m, int from_lane, int to_lane) const {
    const CrossSection& section = drawer_.road_of(link).design.section;
    const int flow = flow_of(link);
    const double change_m = std::min(longest_change_m, to_m - from_m);
    return drawer_.line_along(link, from_m, to_m, [&](const Frame& frame, double along_m) {
      const double share = ease(0.5 + (along_m - (from_m + to_m) / 2) / change_m);
      const double offset_m =
          mix(section.lane(flow, from_lane).middle_m(), section.lane(flow, to_lane).middle_m(), share);
      return flow * section.flared_m(offset_m, frame.half_width_m);
    });
  }

  /// In enough sections for a vehicle to cross from the first lane to the last, one change in each.
  void add_lanes(int link) {
    const int count = drawer_.road_of(link).design.section.lane_count(flow_of(link));
    const double length_m = map_.links[link].length_m();
    const double fit = std::min(1.0, most_set_back_share * length_m / (setback_m(link) + setback_m(reverse_of(link))));
    const int sections = std::max(1, count - 1);
    const auto along_m = [&](int section) {
      return mix(setback_m(link) * fit, length_m - setback_m(reverse_of(link)) * fit,
                 static_cast<double>(section) / sections);
    };
    std::vector<std::vector<WayDrawer::End>> nodes(static_cast<size_t>(count));
    for (int lane = 0; lane < count; ++lane) {
      const std::string id = fmt::format("{}:{}", drawer_.name_of(link), lane);
      for (int section = 0; section < sections; ++section) {
        const std::vector<Spot> spots = line_between(link, along_m(section), along_m(section + 1), lane, lane);
        if (section == 0) nodes[lane].push_back(drawer_.add_node(id + ".0", spots.front()));
        nodes[lane].push_back(drawer_.add_node(fmt::format("{}.{}", id, section + 1), spots.back()));
      }
      lanes_[link].push_back({nodes[lane].front(), nodes[lane].back(), id});
    }
    if (!drawer_.owns_link(link)) return;
    for (int section = 0; section < sections; ++section) {
      for (int from = 0; from < count; ++from) {
        for (int to = std::max(0, from - 1); to <= std::min(count - 1, from + 1); ++to) {
          const std::vector<Spot> spots = line_between(link, along_m(section), along_m(section + 1), from, to);
          const std::string change = from == to ? "" : fmt::format(">{}", to);
          drawer_.join({.kind = from == to ? Kind::lane : Kind::change,
                        .id = fmt::format("{}.{}{}", lanes_[link][from].id, section, change),
                        .road = map_.links[link].road,
                        .lane = to},
                       nodes[from][section], nodes[to][section + 1], {spots.begin() + 1, spots.end() - 1});
        }
      }
    }
  }

  /// `arm` leaves the hub. The way is that link, or its reverse.
  HubWay way_of(int arm, int link) const {
    const Link& out = map_.links[arm];
    const Road& road = drawer_.road_of(arm);
    const double over_m = std::min(road.design.type.merges ? merge_heading_over_m : heading_over_m, out.length_m());
    const Vec2 outward =
        unit(frame_at(road.plan.frames, out.chainage_m(over_m)).at - frame_at(road.plan.frames, out.from_m).at);
    return {link,
            out.road,
            count_of(lanes_[link]),
            road.design.type.rank,
            road.design.one_way,
            outward * (link == arm ? 1 : -1)};
  }

  void add_turns(const std::vector<int>& arms) {
    std::vector<HubWay> ins;
    std::vector<HubWay> outs;
    for (const int arm : arms) {
      if (!lanes_[arm].empty()) outs.push_back(way_of(arm, arm));
      if (!lanes_[reverse_of(arm)].empty()) ins.push_back(way_of(arm, reverse_of(arm)));
    }
    for (const LaneTurn& turn : plan_turns(ins, outs, drive_on_right_)) {
      const WayDrawer::Way& from = lanes_[ins[turn.from].link][turn.from_lane];
      const WayDrawer::Way& to = lanes_[outs[turn.to].link][turn.to_lane];
      drawer_.join({.kind = Kind::turn, .id = from.id + ">" + to.id, .road = outs[turn.to].road, .lane = turn.to_lane},
                   from.finish, to.start, WayDrawer::curve(from.finish.spot, to.start.spot));
    }
  }

  WayDrawer& drawer_;
  const LinkMap& map_;
  bool drive_on_right_;
  std::vector<std::vector<WayDrawer::Way>> lanes_;  ///< For each link, from the kerb.
};

}  // namespace

void draw_traffic_ways(WayDrawer& drawer, bool drive_on_right) { TrafficDrawer(drawer, drive_on_right).draw(); }

}  // namespace bakewell
