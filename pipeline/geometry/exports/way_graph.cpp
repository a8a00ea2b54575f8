#include "geometry/exports/way_graph.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/roads/ribs.h"

namespace bakewell {
namespace {

using Kind = WayGraph::Kind;

constexpr double step_m = 2;
constexpr double stray_m = 0.02;
// A way stops short of a hub by at most this share of its link.
constexpr double most_setback = 0.45;
constexpr double turn_room_m = 2;
constexpr double footway_search_m = 4;
constexpr double footway_probe_m = 0.2;
// A street this short may lie wholly inside a junction, so its footway is looked for beyond it.
constexpr double short_link_m = 30;
constexpr int most_links_passed = 12;

struct Spot {
  Vec3 at;
  Vec2 heading;
};

/// Leaves out the points that lie on the line between their neighbours.
std::vector<Vec3> without_needless_points(const std::vector<Spot>& spots) {
  constexpr size_t most_skipped = 25;
  std::vector<Vec3> points{spots.front().at};
  for (size_t kept = 0, next = 2; next < spots.size(); ++next) {
    const auto strays = [&](const Spot& spot) {
      const Vec3 foot =
          mix(spots[kept].at, spots[next].at, nearest_share(spots[kept].at.xy(), spots[next].at.xy(), spot.at.xy()));
      return distance(foot.xy(), spot.at.xy()) > stray_m || std::abs(foot.z - spot.at.z) > stray_m;
    };
    if (next - kept <= most_skipped && std::none_of(&spots[kept + 1], &spots[next], strays)) continue;
    kept = next - 1;
    points.push_back(spots[kept].at);
  }
  points.push_back(spots.back().at);
  return points;
}

class GraphBuilder {
 public:
  GraphBuilder(const WayNetwork& network, Survey& survey)
      : network_(network),
        map_(network.map),
        survey_(survey),
        lanes_(map_.links.size()),
        footways_(map_.links.size()) {}

  WayGraph build() {
    for (int link = 0; link < count_of(map_.links); ++link) {
      add_lane(link);
      add_footway(link);
    }
    for (int link = 0; link < count_of(map_.links); ++link) {
      add_turns(link);
      add_corner(link);
      add_crossing(link);
    }
    return std::move(graph_);
  }

 private:
  struct End {
    int node = 0;
    Spot spot;
  };
  struct Way {
    End start;
    End finish;
  };

  const Road& road_of(int link) const { return network_.roads[map_.links[link].road]; }
  bool has_footways(int link) const { return road_of(link).design.type.side == Side::footway; }

  /// The paved surface at a place, on the level of that height.
  std::optional<Surface> surface_near(Vec3 point) {
    for (const Surface& surface : survey_.stack_at(point.xy())) {
      if (surface.paving && std::abs(surface.z - point.z) < 2) return surface;
    }
    return std::nullopt;
  }

  bool is_on(Paving paving, Vec3 point) {
    const auto surface = surface_near(point);
    return surface && surface->paving == paving;
  }

  void seat(Spot& spot) {
    spot.at = at_height(round_mm(spot.at.xy()), round_mm(spot.at.z));
    if (const auto surface = surface_near(spot.at)) spot.at.z = surface->z;
  }

  /// A line from one setback to the other. `offset_m` gives its place to the right at each rib.
  template <class Offset>
  std::vector<Spot> line_along(int number, double from_m, double to_m, const Offset& offset_m) const {
    const Link& link = map_.links[number];
    const Ribs& ribs = road_of(number).plan.ribs;
    const int steps = std::max(1, ceil_int((to_m - from_m) / step_m * 2));
    std::vector<Spot> spots;
    for (int step = 0; step <= steps; ++step) {
      const Rib rib = rib_at(ribs, link.chainage_m(mix(from_m, to_m, static_cast<double>(step) / steps)));
      const Vec2 heading = rib.heading * (link.runs_forward() ? 1 : -1);
      const Spot spot{at_height(rib.at + right_of(heading) * offset_m(rib),
                                network_.centre_z[link.road][rib_from(ribs, rib.chainage_m)]),
                      heading};
      // On the inside of a sharp bend the line loops back.
      if (spots.empty() || dot(spot.at.xy() - spots.back().at.xy(), heading) > 0 ||
          (step == steps && spots.size() == 1))
        spots.push_back(spot);
    }
    return spots;
  }

  /// How far from the hub that a link leaves it is clear of the other roads there, and of their corners if asked.
  double setback_m(int link, bool of_corners) const {
    double clear_m = 0;
    const std::vector<int>& ways = map_.leaving[map_.links[link].from_hub];
    for (const int other : ways) {
      const RoadType& type = road_of(other).design.type;
      if (other != link)
        clear_m =
            std::max(clear_m, type.width_m / 2 + (of_corners && ways.size() > 2 ? type.corner_radius_m : turn_room_m));
    }
    if (ways.size() == 1) clear_m = of_corners ? 0.5 : turn_room_m + 1;
    return std::min(clear_m, most_setback * map_.links[link].length_m());
  }

  Way add_way(Kind kind, int link, std::vector<Spot> spots) {
    for (Spot& spot : spots) seat(spot);
    const Way way{{count_of(graph_.nodes), spots.front()}, {count_of(graph_.nodes) + 1, spots.back()}};
    graph_.nodes.insert(graph_.nodes.end(), {spots.front().at, spots.back().at});
    graph_.edges.push_back(
        {kind, way.start.node, way.finish.node, map_.links[link].road, without_needless_points(spots)});
    return way;
  }

  void join(Kind kind, int link, const End& from, const End& to, std::vector<Spot> between) {
    for (Spot& spot : between) seat(spot);
    between.insert(between.begin(), from.spot);
    between.push_back(to.spot);
    graph_.edges.push_back({kind, from.node, to.node, map_.links[link].road, without_needless_points(between)});
  }

  static std::vector<Spot> curve(const Spot& from, const Spot& to) {
    const std::vector<Vec2> places = curve_between(from.at.xy(), from.heading, to.at.xy(), to.heading);
    std::vector<Spot> spots;
    for (size_t i = 0; i < places.size(); ++i) {
      const Vec2 heading = unit((i + 1 < places.size() ? places[i + 1] : to.at.xy()) - places[i]);
      spots.push_back({at_height(places[i], mix(from.at.z, to.at.z,
                                                static_cast<double>(i + 1) / static_cast<double>(places.size() + 1))),
                       heading});
    }
    return spots;
  }

  void add_lane(int link) {
    const bool one_way = road_of(link).design.one_way;
    if (one_way && !map_.links[link].runs_forward()) return;
    const double side = one_way ? 0 : network_.drive_on_right ? 0.5 : -0.5;
    lanes_[link] = add_way(
        Kind::lane, link,
        line_along(link, setback_m(link, false), map_.links[link].length_m() - setback_m(reverse_of(link), false),
                   [&](const Rib& rib) { return side * rib.half_width_m; }));
  }

  void add_turns(int link) {
    if (!lanes_[link]) return;
    const std::vector<int>& arms = map_.leaving[map_.links[link].to_hub];
    std::vector<int> exits = arms;
    std::erase_if(exits, [&](int exit) { return !lanes_[exit]; });
    // Traffic turns back only where it cannot go on, or where nothing else leads into the lane that goes back.
    if (exits.size() > 1 &&
        std::count_if(arms.begin(), arms.end(), [&](int arm) { return lanes_[reverse_of(arm)].has_value(); }) > 1)
      std::erase(exits, reverse_of(link));
    for (const int exit : exits)
      join(Kind::turn, exit, lanes_[link]->finish, lanes_[exit]->start,
           curve(lanes_[link]->finish.spot, lanes_[exit]->start.spot));
  }

  /// Moves a spot sideways to the middle of the nearest footway. Returns whether there was one.
  bool centre_on_footway(Spot& spot) {
    const auto aside = [&](double offset_m) {
      return at_height(spot.at.xy() + right_of(spot.heading) * offset_m, spot.at.z);
    };
    const auto far_edge_m = [&](double from_m, double way) {
      int probes = 0;
      while (probes * footway_probe_m < footway_search_m &&
             is_on(Paving::footway, aside(from_m + way * (probes + 1) * footway_probe_m)))
        ++probes;
      return from_m + way * probes * footway_probe_m;
    };
    for (int probe = 0; probe * footway_probe_m <= footway_search_m; ++probe) {
      for (const double offset_m : {-probe * footway_probe_m, probe * footway_probe_m}) {
        if (!is_on(Paving::footway, aside(offset_m))) continue;
        spot.at = aside((far_edge_m(offset_m, -1) + far_edge_m(offset_m, 1)) / 2);
        return true;
      }
    }
    return false;
  }

  /// A link's footway is the one on its left.
  void add_footway(int link) {
    if (!has_footways(link)) return;
    std::vector<Spot> spots =
        line_along(link, setback_m(link, true), map_.links[link].length_m() - setback_m(reverse_of(link), true),
                   [](const Rib& rib) { return -rib.half_width_m - rib.side_m / 2; });
    const auto is_paved = [&](const Spot& spot) { return is_on(Paving::footway, spot.at); };
    spots.erase(spots.begin(), std::find_if(spots.begin(), spots.end(), is_paved));
    while (!spots.empty() && !is_paved(spots.back())) spots.pop_back();
    // Where a neighbour's carriageway has taken its place, there is none.
    if (spots.size() >= 2 &&
        std::all_of(spots.begin(), spots.end(), [&](Spot& spot) { return is_paved(spot) || centre_on_footway(spot); }))
      footways_[link] = add_way(Kind::footway, link, std::move(spots));
  }

  /// Keeps left round the hub to the next footway, over the mouths of any roads that have none.
  void add_corner(int link) {
    if (!footways_[link]) return;
    int next = map_.leftmost_after(link);
    for (int passed = 0; !footways_[next] && passed < most_links_passed; ++passed)
      next = map_.leftmost_after(has_footways(next) && map_.links[next].length_m() < short_link_m ? next
                                                                                                  : reverse_of(next));
    if (!footways_[next]) return;
    const End& from = footways_[link]->finish;
    const End& to = footways_[next]->start;
    if (next == reverse_of(link)) {
      if (map_.leaving[map_.links[link].to_hub].size() <= 2) cross(link, from, to);
      return;
    }
    std::vector<Spot> spots = curve(from.spot, to.spot);
    std::vector<Spot> on_footway = spots;
    const bool is_unbroken =
        std::all_of(on_footway.begin(), on_footway.end(),
                    [&](Spot& spot) { return is_on(Paving::footway, spot.at) || centre_on_footway(spot); }) &&
        !meets_traffic(from.spot, on_footway, to.spot);
    join(is_unbroken || !meets_traffic(from.spot, spots, to.spot) ? Kind::corner : Kind::crossing, next, from, to,
         is_unbroken ? on_footway : spots);
  }

  bool meets_traffic(const Spot& from, std::vector<Spot> between, const Spot& to) {
    between.push_back(to);
    Vec3 last = from.at;
    return std::any_of(between.begin(), between.end(), [&](const Spot& spot) {
      return is_on(Paving::carriageway, mix(std::exchange(last, spot.at), spot.at, 0.5)) ||
             is_on(Paving::carriageway, spot.at);
    });
  }

  void cross(int link, const End& from, const End& to) {
    const Vec2 way = unit(to.spot.at.xy() - from.spot.at.xy());
    join(Kind::crossing, link, from, to, curve({from.spot.at, way}, {to.spot.at, way}));
  }

  /// Over each arm of a junction.
  void add_crossing(int link) {
    if (footways_[link] && footways_[reverse_of(link)] && map_.leaving[map_.links[link].to_hub].size() > 2)
      cross(link, footways_[link]->finish, footways_[reverse_of(link)]->start);
  }

  const WayNetwork& network_;
  const LinkMap& map_;
  Survey& survey_;
  WayGraph graph_;
  std::vector<std::optional<Way>> lanes_;
  std::vector<std::optional<Way>> footways_;
};

}  // namespace

WayGraph build_way_graph(const WayNetwork& network, Survey& survey) { return GraphBuilder(network, survey).build(); }

}  // namespace bakewell
