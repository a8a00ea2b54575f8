#include "geometry/exports/walking_ways.h"

#include <algorithm>
#include <utility>

namespace bakewell {
namespace {

using Kind = WayGraph::Kind;
using Way = WayDrawer::Way;

constexpr double footway_search_m = 4;
constexpr double footway_probe_m = 0.2;
// A street this short may lie wholly inside a junction, so its footway is looked for beyond it.
constexpr double short_link_m = 30;
constexpr int most_links_passed = 12;

class WalkDrawer {
 public:
  explicit WalkDrawer(WayDrawer& drawer) : drawer_(drawer), map_(drawer.map()), footways_(map_.links.size()) {}

  void draw() {
    for (int link = 0; link < count_of(map_.links); ++link) add_footway(link);
    for (int link = 0; link < count_of(map_.links); ++link) {
      add_corner(link);
      add_crossing(link);
    }
  }

 private:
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
    const CrossSection& section = drawer_.road_of(link).design.section;
    const Roadside& side = section.sides[hand_of_link(link)];
    const auto middle_m = [&](const Rib& rib, double /*along_m*/) {
      return -std::abs(
          roadside_offset_m(rib, section, hand_of_link(link), (side.footway_from_m + side.footway_to_m) / 2));
    };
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
    const Way way{drawer_.add_node(spots.front()), drawer_.add_node(spots.back()), drawer_.name_of(link) + ":walk"};
    drawer_.join({.kind = Kind::footway, .id = way.id, .road = map_.links[link].road}, way.start, way.finish,
                 {spots.begin() + 1, spots.end() - 1});
    footways_[link] = way;
  }

  /// Keeps left round the hub to the next footway, over the mouths of any roads that have none.
  void add_corner(int link) {
    if (!footways_[link]) return;
    int next = map_.leftmost_after(link);
    for (int passed = 0; !footways_[next] && passed < most_links_passed; ++passed)
      next = map_.leftmost_after(has_footway(next) && map_.links[next].length_m() < short_link_m ? next
                                                                                                 : reverse_of(next));
    if (!footways_[next]) return;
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
  std::vector<std::optional<Way>> footways_;
};

}  // namespace

void draw_walking_ways(WayDrawer& drawer) { WalkDrawer(drawer).draw(); }

}  // namespace bakewell
