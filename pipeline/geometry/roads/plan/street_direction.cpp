#include "geometry/roads/plan/street_direction.h"

#include <algorithm>
#include <tuple>

#include "core/box_index.h"
#include "core/groups.h"

namespace bakewell {
namespace {

constexpr double longest_street_gap_m = 200;
constexpr double touching_ends_m = 5;
constexpr double facing_cosine = 0.5;
// So that at a fork a street runs straight on, a right angle counts as this much of a gap.
constexpr double right_angle_m = 20;

struct StreetEnd {
  int road = 0;
  bool is_start = false;
  Vec2 at;
  Vec2 outward;
};

std::vector<StreetEnd> ends_of_street(const std::vector<const Road*>& street) {
  std::vector<StreetEnd> ends;
  for (int road = 0; road < count_of(street); ++road) {
    const std::vector<DrawnPoint>& points = street[road]->spec.points;
    const auto add = [&](auto from, auto to, bool is_start) {
      const auto next = std::find_if(from, to, [&](const DrawnPoint& point) { return point.at != from->at; });
      if (next != to) ends.push_back({road, is_start, from->at, unit(from->at - next->at)});
    };
    if (street[road]->spec.closed) continue;
    add(points.begin(), points.end(), true);
    add(points.rbegin(), points.rend(), false);
  }
  return ends;
}

bool carries_on(const StreetEnd& a, const StreetEnd& b) {
  if (distance(a.at, b.at) <= touching_ends_m) return dot(a.outward, b.outward) < facing_cosine;
  const Vec2 across = unit(b.at - a.at);
  return std::min(dot(a.outward, across), -dot(b.outward, across)) > facing_cosine;
}

/// The cost, and two ends. The cheapest comes first.
std::vector<std::tuple<double, int, int>> links_between(const std::vector<StreetEnd>& ends) {
  BoxIndex index(longest_street_gap_m);
  std::vector<std::tuple<double, int, int>> links;
  for (int a = 0; a < count_of(ends); ++a) {
    for (const int b : index.overlapping(Box::around(ends[a].at, longest_street_gap_m))) {
      const double turn_m = right_angle_m * (1 + dot(ends[a].outward, ends[b].outward));
      if (carries_on(ends[a], ends[b])) links.emplace_back(distance(ends[a].at, ends[b].at) + turn_m, b, a);
    }
    index.add(box_of(ends[a].at));
  }
  std::sort(links.begin(), links.end());
  return links;
}

}  // namespace

std::vector<bool> drawn_backwards(const std::vector<const Road*>& street) {
  // Kruskal's algorithm, over each road as it is drawn and as it is turned.
  UnionFind ways(2 * street.size());
  const auto way_of = [&](int road, bool is_turned) { return ways.leader(2 * road + int{is_turned}); };
  const std::vector<StreetEnd> ends = ends_of_street(street);
  for (const auto& [cost_m, a, b] : links_between(ends)) {
    const bool are_opposed = ends[a].is_start == ends[b].is_start;
    if (way_of(ends[a].road, false) == way_of(ends[b].road, !are_opposed)) continue;
    for (const bool is_turned : {false, true})
      ways.join(way_of(ends[a].road, is_turned), way_of(ends[b].road, is_turned != are_opposed));
  }

  struct Support {
    double length_m = 0;
    int first_road = 0;
    bool has_one_way = false;
  };
  std::vector<Support> supports(2 * street.size());
  for (int road = count_of(street) - 1; road >= 0; --road) {
    Support& support = supports[way_of(road, false)];
    support = {support.length_m + drawn_length_m(street[road]->spec.points), road,
               support.has_one_way || street[road]->design.one_way};
  }
  std::vector<bool> backwards;
  for (int road = 0; road < count_of(street); ++road) {
    const Support& own = supports[way_of(road, false)];
    const Support& other = supports[way_of(road, true)];
    const bool is_dual = street[road]->design.one_way && other.has_one_way;
    const auto claim = [](const Support& support) {
      return std::pair(round_mm(support.length_m), -support.first_road);
    };
    backwards.push_back(!is_dual && other.length_m > 0 && claim(other) > claim(own));
  }
  return backwards;
}

}  // namespace bakewell
