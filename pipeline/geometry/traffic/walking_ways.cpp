#include "geometry/traffic/walking_ways.h"

#include <algorithm>
#include <map>
#include <utility>

namespace bakewell {
namespace {

using Kind = WayGraph::Kind;
using Way = WayDrawer::Way;

constexpr double footway_search_m = 4;
constexpr double footway_probe_m = 0.2;

class WalkDrawer {
 public:
  explicit WalkDrawer(WayDrawer& drawer)
      : drawer_(drawer),
        map_(drawer.map()),
        is_drawn_(map_.links.size()),
        footways_(map_.links.size()),
        kerbsides_(map_.links.size()) {}

  void draw() {
    for (int link = 0; link < count_of(map_.links); ++link) {
      if (!drawer_.owns_link(link)) continue;
      footway_of(link);
      footway_of(reverse_of(link));
      add_corner(reverse_of(link));
      add_crossing(reverse_of(link));
      if (map_.links[link].runs_forward()) add_built_crossings(link);
    }
  }

 private:
  /// It is drawn when it is first asked for.
  const std::optional<Way>& footway_of(int link) {
    if (!is_drawn_[link]) add_footway(link);
    is_drawn_[link] = true;
    return footways_[link];
  }

  /// A link's footway is the one on its left.
  Hand hand_of_link(int link) const { return map_.links[link].runs_forward() ? left_hand : right_hand; }
  bool has_footway(int link) const {
    return drawer_.road_of(link).design.section.sides[hand_of_link(link)].has_footway();
  }
  bool is_on(Paving paving, Vec3 point) { return drawer_.is_on(paving, point); }

  /// From the end of one link's footway to the start of another's.
  void join(Kind kind, int named_link, const Way& from, const Way& to, std::vector<Spot> between) {
    drawer_.join({.kind = kind, .id = from.id + ">" + to.id, .road = map_.links[named_link].road}, from.finish,
                 to.start, std::move(between));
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

  void add_footway(int link) {
    if (!has_footway(link)) return;
    const auto middle_m = [&](const Frame& frame, double /*along_m*/) { return -walking_offset_m(link, frame); };
    std::vector<Spot> spots =
        drawer_.line_along(link, drawer_.setback_m(link, true),
                           map_.links[link].length_m() - drawer_.setback_m(reverse_of(link), true), middle_m);
    const auto is_paved = [&](const Spot& spot) { return is_on(Paving::footway, spot.at); };
    spots.erase(spots.begin(), std::find_if(spots.begin(), spots.end(), is_paved));
    while (!spots.empty() && !is_paved(spots.back())) spots.pop_back();
    // Where a neighbour's carriageway has taken its place, there is none.
    if (spots.size() < 2 ||
        !std::all_of(spots.begin(), spots.end(), [&](Spot& spot) { return is_paved(spot) || centre_on_footway(spot); }))
      return;
    const std::string id = drawer_.name_of(link) + ":walk";
    const Way way{drawer_.add_node(id + ".start", spots.front()), drawer_.add_node(id + ".end", spots.back()), id};
    footways_[link] = way;
    join_footway(link, way, spots);
  }

  /// In sections, which meet at the road's own crossings.
  void join_footway(int link, const Way& way, const std::vector<Spot>& spots) {
    WayDrawer::End from = way.start;
    auto first = spots.begin() + 1;
    int sections = 0;
    const auto add_section = [&](auto end, const WayDrawer::End& to) {
      const std::string id = ++sections == 1 ? way.id : way.id + "." + std::to_string(sections);
      if (drawer_.owns_link(link))
        drawer_.join({.kind = Kind::footway, .id = id, .road = map_.links[link].road}, from, to, {first, end});
      from = to;
    };
    for (const Crossing* crossing : crossings_on(link)) {
      const Spot kerbside = kerbside_of(link, *crossing);
      const auto gap_m = [&](const Spot& spot) { return distance(spot.at.xy(), kerbside.at.xy()); };
      const auto nearest =
          std::min_element(first - 1, spots.end(), [&](const Spot& a, const Spot& b) { return gap_m(a) < gap_m(b); });
      if (nearest >= first && nearest + 1 < spots.end()) {
        add_section(nearest, drawer_.add_node(way.id + "." + std::to_string(sections),
                                              is_on(Paving::footway, kerbside.at) ? kerbside : *nearest));
        first = nearest + 1;
      }
      kerbsides_[link].emplace(crossing, nearest + 1 == spots.end() ? way.finish : from);
    }
    add_section(spots.end() - 1, way.finish);
  }

  /// From the centreline to the middle of a link's footway, or else to the edge of its carriageway.
  double walking_offset_m(int link, const Frame& frame) const {
    const CrossSection& section = drawer_.road_of(link).design.section;
    const Roadside& side = section.sides[hand_of_link(link)];
    return std::abs(
        roadside_offset_m(frame, section, hand_of_link(link), (side.footway_from_m + side.footway_to_m) / 2));
  }

  /// In the order in which it passes them.
  std::vector<const Crossing*> crossings_on(int link) const {
    const Link& own = map_.links[link];
    std::vector<const Crossing*> found;
    for (const Crossing& crossing : drawer_.road_of(link).plan.crossings) {
      const double chainage_m = crossing.frame.chainage_m;
      if (chainage_m >= std::min(own.from_m, own.to_m) && chainage_m < std::max(own.from_m, own.to_m))
        found.push_back(&crossing);
    }
    if (!own.runs_forward()) std::reverse(found.begin(), found.end());
    return found;
  }

  Spot kerbside_of(int link, const Crossing& crossing) const {
    const double along_m = std::abs(crossing.frame.chainage_m - map_.links[link].from_m);
    const auto offset_m = [&](const Frame& frame, double /*along_m*/) { return -walking_offset_m(link, frame); };
    return drawer_.line_along(link, along_m, along_m, offset_m).front();
  }

  void add_built_crossings(int link) {
    int number = 0;
    for (const Crossing* crossing : crossings_on(link)) {
      const std::string suffix = ":cross" + std::to_string(number++);
      const auto end_on = [&](int side) {
        const auto& ends = kerbsides_[side];
        return ends.contains(crossing) ? ends.at(crossing)
                                       : drawer_.add_node(drawer_.name_of(side) + suffix, kerbside_of(side, *crossing));
      };
      const WayDrawer::End from = end_on(link);
      const WayDrawer::End to = end_on(reverse_of(link));
      const Vec2 way = unit(to.spot.at.xy() - from.spot.at.xy());
      drawer_.join({.kind = Kind::crossing,
                    .id = drawer_.name_of(link) + suffix,
                    .road = map_.links[link].road,
                    .is_marked = crossing->is_marked},
                   from, to, WayDrawer::curve({from.spot.at, way}, {to.spot.at, way}));
    }
  }

  /// Keeps left round the hub to the next footway, over the mouths of any roads that have none.
  void add_corner(int link) {
    if (!footways_[link]) return;
    int next = map_.leftmost_after(link);
    for (int passed = 0; !footway_of(next) && passed < most_links_passed; ++passed)
      next = map_.leftmost_after(has_footway(next) && map_.links[next].length_m() < short_link_m ? next
                                                                                                 : reverse_of(next));
    if (!footway_of(next)) return;
    const Spot& from = footways_[link]->finish.spot;
    const Spot& to = footways_[next]->start.spot;
    if (next == reverse_of(link)) {
      if (map_.leaving[map_.links[link].to_hub].size() <= 2) cross(link);
      return;
    }
    std::vector<Spot> spots = WayDrawer::curve(from, to);
    std::vector<Spot> on_footway = spots;
    const bool is_unbroken =
        std::all_of(on_footway.begin(), on_footway.end(),
                    [&](Spot& spot) { return is_on(Paving::footway, spot.at) || centre_on_footway(spot); }) &&
        !meets_traffic(from, on_footway, to);
    join(is_unbroken || !meets_traffic(from, spots, to) ? Kind::corner : Kind::crossing, next, *footways_[link],
         *footways_[next], is_unbroken ? on_footway : spots);
  }

  bool meets_traffic(const Spot& from, std::vector<Spot> between, const Spot& to) {
    between.push_back(to);
    Vec3 last = from.at;
    return std::any_of(between.begin(), between.end(), [&](const Spot& spot) {
      return is_on(Paving::carriageway, mix(std::exchange(last, spot.at), spot.at, 0.5)) ||
             is_on(Paving::carriageway, spot.at);
    });
  }

  void cross(int link) {
    const auto& from = footways_[link];
    const auto& to = footways_[reverse_of(link)];
    if (!from || !to) return;
    const Vec2 way = unit(to->start.spot.at.xy() - from->finish.spot.at.xy());
    join(Kind::crossing, link, *from, *to, WayDrawer::curve({from->finish.spot.at, way}, {to->start.spot.at, way}));
  }

  /// Over each arm of a junction.
  void add_crossing(int link) {
    if (map_.leaving[map_.links[link].to_hub].size() > 2) cross(link);
  }

  WayDrawer& drawer_;
  const LinkMap& map_;
  std::vector<bool> is_drawn_;
  std::vector<std::optional<Way>> footways_;
  std::vector<std::map<const Crossing*, WayDrawer::End>> kerbsides_;  ///< For each link, on its footway.
};

}  // namespace

void draw_walking_ways(WayDrawer& drawer) { WalkDrawer(drawer).draw(); }

}  // namespace bakewell
