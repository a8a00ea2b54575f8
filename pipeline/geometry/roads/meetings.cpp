#include "geometry/roads/meetings.h"

#include <array>
#include <map>

#include "core/box_index.h"
#include "geometry/roads/draw.h"
#include "geometry/roads/joins.h"
#include "geometry/roads/ribs.h"

namespace bakewell {
namespace {

// A road that ends under the middle of a bridge, or over a tunnel, does not join it.
constexpr double abutment_m = 10;
// Metres along for each metre across.
constexpr double slip_taper = 10;
constexpr int most_lengthening_m = 30;
constexpr double abutment_clearance_m = 1;

struct End {
  Touch touch;
  Vec2 at;
  Vec2 outward;
  int side = 0;  ///< 0 at the start.
};

struct Landing {
  Touch touch;
  Vec2 at;
  double distance_m = 0;
  bool at_end = false;
};

/// How far from a road's centreline an end still lands on it.
double platform_radius_m(const CrossSection& section) {
  return section.width_m / 2 + std::max({section.sides[left_hand].width_m, section.sides[right_hand].width_m, 2.5});
}

bool are_level(const Road& a, const Road& b) {
  return a.design.structure == b.design.structure && (a.design.is_on_ground() || a.design.layer == b.design.layer);
}

/// Whether their map joins two roads near a place. Nothing if it does not say.
std::optional<bool> share_a_node(const Road& a, const Road& b, Vec2 near) {
  // A rounded corner leaves its node, and a road lands on another's edge.
  constexpr double reach_m = 12;
  if (!a.spec.shared_nodes || !b.spec.shared_nodes) return std::nullopt;
  return std::any_of(a.spec.shared_nodes->begin(), a.spec.shared_nodes->end(),
                     [&, &theirs = *b.spec.shared_nodes](Vec2 node) {
                       return distance(node, near) < reach_m && contains(theirs, node);
                     });
}

class RoadIndex {
 public:
  explicit RoadIndex(const std::vector<Road>& roads) : roads_(roads) {
    for (int road = 0; road < count_of(roads); ++road) {
      const Ribs& ribs = roads[road].plan.ribs;
      for (int rib = 0; rib + 1 < count_of(ribs); ++rib) {
        segments_.emplace_back(road, rib);
        boxes_.add(box_of(ribs[rib].at, ribs[rib + 1].at));
      }
      widest_m_ = std::max(widest_m_, platform_radius_m(roads[road].design.section));
      if (roads[road].design.closed) continue;
      ends_.push_back({{road, 0}, ribs.front().at, ribs.front().heading * -1, 0});
      ends_.push_back({{road, ribs.back().chainage_m}, ribs.back().at, ribs.back().heading, 1});
    }
    for (const End& end : ends_) end_boxes_.add(box_of(end.at));
  }

  const std::vector<End>& ends() const { return ends_; }

  /// The other ends that touch this one.
  std::vector<int> partners(int end) const {
    std::vector<int> found = end_boxes_.overlapping(Box::around(ends_[end].at, joined_ends_m));
    std::erase_if(found, [&](int other) {
      const bool own_stub = other / 2 == end / 2 && roads_[ends_[end].touch.road].plan.length_m() < 3 * joined_ends_m;
      return other == end || own_stub || distance(ends_[other].at, ends_[end].at) > joined_ends_m;
    });
    return found;
  }

  /// The nearest place on each road whose platform an end is on, the nearest first.
  std::vector<Landing> landings(const End& end) const {
    std::map<int, Landing> nearest;
    for (const int item : boxes_.overlapping(Box::around(end.at, widest_m_))) {
      const auto [road, rib] = segments_[item];
      const Road& other = roads_[road];
      const Foot foot = foot_on_segment(other.plan.ribs, rib, end.at);
      const double radius_m = platform_radius_m(other.design.section);
      if (foot.distance_m > radius_m ||
          (road == end.touch.road && std::abs(foot.chainage_m - end.touch.chainage_m) < 4 * radius_m))
        continue;
      if (nearest.contains(road) && nearest[road].distance_m <= foot.distance_m) continue;
      const bool at_end = !other.design.closed && from_end_m({road, foot.chainage_m}) < 0.5;
      nearest[road] = {{road, foot.chainage_m}, rib_at(other.plan.ribs, foot.chainage_m).at, foot.distance_m, at_end};
    }
    std::vector<Landing> found;
    for (const auto& [road, landing] : nearest) {
      const bool under_span = !roads_[road].design.is_on_ground() && !are_level(roads_[road], roads_[end.touch.road]) &&
                              from_end_m(landing.touch) > abutment_m;
      if (share_a_node(roads_[road], roads_[end.touch.road], end.at) == false) continue;
      if (!under_span || landing.distance_m <= joined_ends_m) found.push_back(landing);
    }
    std::stable_sort(found.begin(), found.end(),
                     [](const Landing& a, const Landing& b) { return a.distance_m < b.distance_m; });
    return found;
  }

  /// Calls `visit` with the place on each road that a segment crosses, and the share of the segment.
  template <class Visit>
  void for_each_crossing(Vec2 from, Vec2 to, const Visit& visit) const {
    for (const int item : boxes_.overlapping(box_of(from, to))) {
      const auto [road, rib] = segments_[item];
      const Rib& a = roads_[road].plan.ribs[rib];
      const Rib& b = roads_[road].plan.ribs[rib + 1];
      const SegmentCrossing crossing = cross_segments(from, to, a.at, b.at);
      if (crossing.found)
        visit(Touch{road, mix(a.chainage_m, b.chainage_m, crossing.second_share)}, crossing.first_share);
    }
  }

  double from_end_m(Touch touch) const {
    return std::min(touch.chainage_m, roads_[touch.road].plan.length_m() - touch.chainage_m);
  }

 private:
  const std::vector<Road>& roads_;
  std::vector<std::pair<int, int>> segments_;
  BoxIndex boxes_{16};
  std::vector<End> ends_;
  BoxIndex end_boxes_{16};
  double widest_m_ = 0;
};

/// Whether, of two loose ends that face each other, this is the one that waits for the other to come to it.
bool waits_for(const std::vector<Road>& roads, const RoadIndex& index, const End& end, const Landing& landing) {
  const auto& ends = index.ends();
  const auto other = std::find_if(ends.begin(), ends.end(), [&](const End& candidate) {
    return candidate.touch.road == landing.touch.road && candidate.side == int{landing.touch.chainage_m > 0.5};
  });
  if (other == ends.end() || !index.partners(static_cast<int>(other - ends.begin())).empty()) return false;
  const auto theirs = index.landings(*other);
  const bool comes = !theirs.empty() && theirs.front().touch.road == end.touch.road &&
                     dot(unit(theirs.front().at - other->at), other->outward) > 0.3;
  return comes && (end.touch.road == other->touch.road ? end.side == 0
                                                       : outranks(roads[end.touch.road], roads[other->touch.road]));
}

EndChange snap(const std::vector<Road>& roads, const RoadIndex& index, const End& end) {
  const auto landings = index.landings(end);
  if (landings.empty() || landings.front().distance_m <= joined_ends_m) return {};
  const Landing& landing = landings.front();
  const RoadPlan& plan = roads[end.touch.road].plan;
  // The distance along a straight from the end to where it crosses the other road.
  const auto reach_m = [&](Vec2 to) {
    double least_m = infinity;
    index.for_each_crossing(end.at, to, [&](Touch touch, double share) {
      const bool is_self =
          touch.road == end.touch.road && std::abs(touch.chainage_m - end.touch.chainage_m) < 4 * landing.distance_m;
      if (touch.road == landing.touch.road && !is_self) least_m = std::min(least_m, share * distance(end.at, to));
    });
    return least_m;
  };
  const double search_m = 2.2 * landing.distance_m;
  const double back_m = std::min(search_m, plan.length_m() / 3);
  const double overshoot_m = reach_m(rib_at(plan.ribs, end.side == 0 ? back_m : plan.length_m() - back_m).at);
  if (overshoot_m < infinity)
    return roads[landing.touch.road].design.is_on_ground() ? EndChange{.trim_m = overshoot_m} : EndChange{};
  // A slip road that stops beside the lanes runs on into them.
  const Road& other = roads[landing.touch.road];
  const bool stops_beside = landing.distance_m > other.design.section.width_m / 2 && !landing.at_end &&
                            run_together(roads[end.touch.road], end.outward * (end.side == 0 ? -1 : 1), other,
                                         rib_at(other.plan.ribs, landing.touch.chainage_m).heading);
  if (stops_beside)
    return {.extend_to =
                rib_at(other.plan.ribs,
                       landing.touch.chainage_m +
                           slip_taper * landing.distance_m *
                               std::copysign(
                                   1.0, dot(end.outward, rib_at(other.plan.ribs, landing.touch.chainage_m).heading)))
                    .at};
  if (dot(unit(landing.at - end.at), end.outward) < 0.3 || (landing.at_end && waits_for(roads, index, end, landing)))
    return {};
  const double ahead_m = landing.at_end ? infinity : reach_m(end.at + end.outward * search_m);
  return {.extend_to = ahead_m < infinity ? end.at + end.outward * ahead_m : landing.at};
}

void add_end_meetings(const std::vector<Road>& roads, const RoadIndex& index, std::vector<Meeting>& meetings) {
  for (int number = 0; number < count_of(index.ends()); ++number) {
    const End& end = index.ends()[number];
    const std::vector<int> partners = index.partners(number);
    bool lands = false;
    for (const Landing& landing : index.landings(end)) {
      const Road& other = roads[landing.touch.road];
      const bool passes_under = !are_level(other, roads[end.touch.road]) && partners.size() == 1 &&
                                are_level(roads[index.ends()[partners[0]].touch.road], roads[end.touch.road]);
      const bool is_partner = std::any_of(partners.begin(), partners.end(), [&](int partner) {
        const Touch touch = index.ends()[partner].touch;
        return touch.road == landing.touch.road &&
               std::abs(touch.chainage_m - landing.touch.chainage_m) < 2 * joined_ends_m;
      });
      if (landing.distance_m > std::max(joined_ends_m, other.design.section.width_m / 2) || is_partner ||
          passes_under || (landing.at_end && !partners.empty()))
        continue;
      meetings.push_back({Meeting::Kind::landing, end.touch, landing.touch, landing.at});
      lands = true;
    }
    for (const int partner : partners) {
      if (partner < number) continue;
      const End& other = index.ends()[partner];
      const bool butts =
          !lands && partners.size() == 1 && std::abs(turn_rad(end.outward, other.outward * -1)) < butt_turn_rad;
      meetings.push_back({butts ? Meeting::Kind::butt : Meeting::Kind::ends, end.touch, other.touch, end.at});
    }
  }
}

/// Of two roads that cross, and of which one at least is a bridge or a tunnel.
bool is_upper(const std::vector<Road>& roads, Touch a, Touch b) {
  const Road& first = roads[a.road];
  const Road& second = roads[b.road];
  const auto storey = [](const RoadDesign& design) {
    return std::pair(int{design.is_bridge()} - int{design.is_tunnel()}, design.layer);
  };
  if (storey(first.design) != storey(second.design)) return storey(first.design) > storey(second.design);
  const auto pinned_z = [](const Road& road, Touch touch) {
    const auto& pins = road.plan.pins;
    const auto nearest = std::min_element(pins.begin(), pins.end(), [&](const Pin& p, const Pin& q) {
      return std::abs(p.chainage_m - touch.chainage_m) < std::abs(q.chainage_m - touch.chainage_m);
    });
    return nearest == pins.end() ? -infinity : nearest->z;
  };
  if (pinned_z(first, a) != pinned_z(second, b)) return pinned_z(first, a) > pinned_z(second, b);
  // The longer has more room to climb.
  return first.plan.length_m() > second.plan.length_m();
}

void add_crossings(const std::vector<Road>& roads, const RoadIndex& index, int road, std::vector<Meeting>& meetings) {
  const Ribs& ribs = roads[road].plan.ribs;
  for (size_t rib = 0; rib + 1 < ribs.size(); ++rib) {
    index.for_each_crossing(ribs[rib].at, ribs[rib + 1].at, [&](Touch other, double share) {
      const Touch here{road, mix(ribs[rib].chainage_m, ribs[rib + 1].chainage_m, share)};
      if (other.road < road || (other.road == road && other.chainage_m < here.chainage_m + 1)) return;
      const Vec2 at = mix(ribs[rib].at, ribs[rib + 1].at, share);
      // A crossing at an end is that end's meeting, unless the road runs on under or over a bridge.
      const auto is_met = [&](const Meeting& meeting) {
        return distance(meeting.at, at) < 3 * joined_ends_m &&
               std::minmax(meeting.first.road, meeting.second.road) == std::minmax(road, other.road);
      };
      if (std::min(index.from_end_m(here), index.from_end_m(other)) < 2 * joined_ends_m &&
          std::any_of(meetings.begin(), meetings.end(), is_met))
        return;
      const bool are_on_ground = roads[road].design.is_on_ground() && roads[other.road].design.is_on_ground();
      if (are_on_ground || (other.road != road && share_a_node(roads[road], roads[other.road], at) == true)) {
        meetings.push_back({Meeting::Kind::crossing, here, other, at});
      } else {
        const bool upper = is_upper(roads, here, other);
        meetings.push_back({Meeting::Kind::overpass, upper ? here : other, upper ? other : here, at});
      }
    });
  }
}

/// How much of its approach a bridge or a tunnel must take over, to end clear of the roads that it crosses.
int lengthening_m(const std::vector<Road>& roads, const RoadIndex& index, const End& end, const End& approach) {
  const Road& structure = roads[end.touch.road];
  const RoadPlan& plan = roads[approach.touch.road].plan;
  if (structure.design.is_on_ground() || !roads[approach.touch.road].design.is_on_ground()) return 0;
  std::vector<Touch> crossed;
  const Ribs& ribs = structure.plan.ribs;
  for (size_t rib = 0; rib + 1 < ribs.size(); ++rib) {
    index.for_each_crossing(ribs[rib].at, ribs[rib + 1].at, [&](Touch other, double /*share*/) {
      const bool is_own = other.road == end.touch.road || other.road == approach.touch.road;
      const bool is_at_end =
          index.from_end_m({end.touch.road, ribs[rib].chainage_m}) < 2 && index.from_end_m(other) < 2;
      if (!is_own && !is_at_end && share_a_node(structure, roads[other.road], ribs[rib].at) != true)
        crossed.push_back(other);
    });
  }
  const auto is_over_a_road = [&](int along_m) {
    const Rib rib = rib_at(plan.ribs, approach.side == 0 ? along_m : plan.length_m() - along_m);
    return std::any_of(crossed.begin(), crossed.end(), [&](Touch other) {
      const Ribs& theirs = roads[other.road].plan.ribs;
      const Rib near =
          rib_at(theirs, nearest_foot(theirs, rib.at, other.chainage_m - 100, other.chainage_m + 100).chainage_m);
      return std::any_of(both_hands.begin(), both_hands.end(), [&](Hand hand) {
        const Foot foot =
            nearest_foot(theirs, rib.across(rib.outline_m(hand)), near.chainage_m - 20, near.chainage_m + 20);
        return foot.distance_m < near.outer_m() + abutment_clearance_m;
      });
    });
  };
  int metres = 0;
  while (metres < std::min<double>(most_lengthening_m, plan.length_m() * 0.45) && is_over_a_road(metres)) ++metres;
  // Less would leave a stub that is too short to draw.
  return metres == 1 ? 2 : metres;
}

}  // namespace

void snap_ends(std::vector<Road>& roads, const RoadLimits& limits) {
  std::map<int, std::array<EndChange, 2>> changes;
  const RoadIndex index(roads);
  for (int number = 0; number < count_of(index.ends()); ++number) {
    const End& end = index.ends()[number];
    const std::vector<int> partners = index.partners(number);
    const EndChange change = partners.empty() ? snap(roads, index, end) : EndChange{};
    if (change.extend_to || change.trim_m > 0) changes[end.touch.road][end.side] = change;
    if (partners.size() != 1) continue;
    const End& approach = index.ends()[partners.front()];
    if (const double taken_m = lengthening_m(roads, index, end, approach); taken_m > 0) {
      const RoadPlan& plan = roads[approach.touch.road].plan;
      changes[end.touch.road][end.side] = {
          rib_at(plan.ribs, approach.side == 0 ? taken_m : plan.length_m() - taken_m).at};
      changes[approach.touch.road][approach.side] = {.trim_m = taken_m};
    }
  }
  for (const auto& [number, change] : changes) {
    Road& road = roads[number];
    road.plan = draw_road(road.spec, road.design.section, limits, change[0], change[1]);
  }
}

std::vector<Meeting> find_meetings(const std::vector<Road>& roads) {
  const RoadIndex index(roads);
  std::vector<Meeting> meetings;
  add_end_meetings(roads, index, meetings);
  for (int road = 0; road < count_of(roads); ++road) {
    const RoadPlan& plan = roads[road].plan;
    if (roads[road].design.closed)
      meetings.push_back({Meeting::Kind::butt, {road, 0}, {road, plan.length_m()}, plan.ribs.front().at});
    add_crossings(roads, index, road, meetings);
  }
  return meetings;
}

}  // namespace bakewell
