#include "geometry/roads/network/junctions.h"

#include <set>
#include <tuple>

#include "core/groups.h"
#include "core/text.h"
#include "geometry/roads/plan/joins.h"

namespace bakewell {
namespace {

// Carriageways that overlap for longer than this, as at a very acute fork, stay their roads' own beyond it.
constexpr double longest_arm_m = 20;
constexpr double in_line_rad = radians(50);
constexpr double widest_split_rad = radians(75);

struct Claim {
  Span span;
  int intersection = 0;
  double corner_radius_m = 0;
};

/// The stations round `touch` whose carriageway overlaps that of the road it meets.
Span overlap_around(const Network& network, Touch touch, int other_road) {
  const auto overlaps = [&](int station) {
    const Frame& frame = network.stations[station].frame;
    return std::abs(frame.chainage_m - touch.chainage_m) < longest_arm_m &&
           std::any_of(network.contacts[station].begin(), network.contacts[station].end(), [&](int other) {
             return network.roles[other].road == other_road &&
                    network.gap_m(station, other) < frame.half_width_m + network.stations[other].frame.half_width_m;
           });
  };
  const Span road = network.whole(touch.road);
  Span span{touch.road, network.station_at(touch), network.station_at(touch)};
  while (span.first > road.first && overlaps(span.first - 1)) --span.first;
  while (span.last < road.last && overlaps(span.last + 1)) ++span.last;
  return span;
}

std::vector<Claim> claims_of_intersections(const Network& network) {
  std::vector<Claim> claims;
  for (int number = 0; number < count_of(network.intersections); ++number) {
    const Intersection& intersection = network.intersections[number];
    if (intersection.kind == Intersection::Kind::butt || intersection.kind == Intersection::Kind::overpass) continue;
    const double radius_m = std::min(network.roads[intersection.first.road].design.type.corner_radius_m,
                                     network.roads[intersection.second.road].design.type.corner_radius_m);
    for (const auto& [touch, other] :
         {std::pair(intersection.first, intersection.second), std::pair(intersection.second, intersection.first)}) {
      claims.push_back({overlap_around(network, touch, other.road), number, radius_m});
      const Road& road = network.roads[touch.road];
      const Span whole = network.whole(touch.road);
      const Span span = claims.back().span;
      if (!road.design.closed || (span.first > whole.first && span.last < whole.last)) continue;
      claims.push_back(
          {overlap_around(network, {touch.road, span.first == whole.first ? road.plan.length_m() : 0}, other.road),
           number, radius_m});
    }
  }
  std::stable_sort(claims.begin(), claims.end(), [](const Claim& a, const Claim& b) { return a.span < b.span; });
  return claims;
}

/// Joins the claims that touch along a road, and with them their intersections.
std::vector<Claim> merge_claims(const std::vector<Claim>& claims, UnionFind& intersections) {
  std::vector<Claim> merged;
  for (const Claim& claim : claims) {
    if (merged.empty() || merged.back().span.road != claim.span.road ||
        claim.span.first > merged.back().span.last + 1) {
      merged.push_back(claim);
      continue;
    }
    intersections.join(merged.back().intersection, claim.intersection);
    merged.back().span.last = std::max(merged.back().span.last, claim.span.last);
    merged.back().corner_radius_m = std::max(merged.back().corner_radius_m, claim.corner_radius_m);
  }
  return merged;
}

/// Makes room for the rounded corners, up to half way to the next junction.
Span with_corners(const Network& network, const std::vector<Claim>& claims, int index) {
  const Span span = claims[index].span;
  Span room = network.whole(span.road);
  if (index > 0 && claims[index - 1].span.road == span.road)
    room.first = (claims[index - 1].span.last + span.first) / 2 + 1;
  if (index + 1 < count_of(claims) && claims[index + 1].span.road == span.road)
    room.last = (span.last + claims[index + 1].span.first) / 2;
  const int margin = ceil_int(claims[index].corner_radius_m / 2.5);
  return {span.road, std::max(room.first, span.first - margin), std::min(room.last, span.last + margin)};
}

/// A junction stands on the ground, with walls down to it. So it leaves a bridge's deck to the bridge wherever a road
/// lies below, and a tunnel to the tunnel under a road.
Span clear_of_separations(const Network& network, Span span, int intersection_station,
                          const std::vector<bool>& is_separated) {
  if (network.roads[span.road].design.is_on_ground()) return span;
  Span clear{span.road, intersection_station, intersection_station};
  while (clear.first > span.first && !is_separated[clear.first - 1]) --clear.first;
  while (clear.last < span.last && !is_separated[clear.last + 1]) ++clear.last;
  return clear;
}

/// The direction in which a road that ends in a junction leaves it; nothing if it passes through or never leaves.
std::optional<Vec2> sole_exit(const Network& network, const Span& span) {
  const Span road = network.whole(span.road);
  if (network.roads[span.road].design.closed || (span.first == road.first) == (span.last == road.last))
    return std::nullopt;
  return span.first == road.first ? network.stations[span.first].frame.heading
                                  : network.stations[span.last].frame.heading * -1;
}

void rank_roads(const Network& network, Junction& junction) {
  // A road that merely ends in line with another passes through less surely than one that does so itself.
  std::map<int, int> passing;
  for (const Span& span : junction.spans) {
    const Span road = network.whole(span.road);
    const bool passes = network.roads[span.road].design.closed || (span.first > road.first && span.last < road.last);
    passing[span.road] =
        std::max(passing[span.road], passes ? 2 : int{continuation_of(network, junction, span).has_value()});
  }
  for (const auto& entry : passing) junction.roads.push_back(entry.first);
  const auto standing = [&](int road) {
    const RoadDesign& design = network.roads[road].design;
    return std::tuple(-design.priority, !design.roundabout, design.type.rank, -passing[road]);
  };
  std::sort(junction.roads.begin(), junction.roads.end(), [&](int a, int b) {
    return standing(a) != standing(b) ? standing(a) < standing(b) : outranks(network.roads[a], network.roads[b]);
  });
}

/// One way out of a junction.
struct Arm {
  Vec2 outward;
  bool brings = false;  ///< Traffic comes in along it.
  bool takes = false;
};

std::vector<Arm> arms_of(const Network& network, const Junction& junction) {
  std::vector<Arm> arms;
  for (const Span& span : junction.spans) {
    const Span road = network.whole(span.road);
    const bool two_way = !network.roads[span.road].design.one_way;
    if (span.first > road.first) arms.push_back({network.stations[span.first].frame.heading * -1, true, two_way});
    if (span.last < road.last) arms.push_back({network.stations[span.last].frame.heading, two_way, true});
  }
  return arms;
}

bool is_split(const Network& network, const Junction& junction, std::vector<Arm> arms) {
  const auto is_ring = [&](int road) { return network.roads[road].design.roundabout; };
  const auto one_way = std::partition(arms.begin(), arms.end(), [](const Arm& arm) { return arm.brings && arm.takes; });
  if (arms.size() != 3 || one_way != arms.begin() + 1 || arms[1].brings == arms[2].brings ||
      std::any_of(junction.roads.begin(), junction.roads.end(), is_ring))
    return false;
  const auto carries_on = [&](const Arm& arm) {
    return std::abs(turn_rad(arms[0].outward * -1, arm.outward)) < widest_split_rad;
  };
  return carries_on(arms[1]) && carries_on(arms[2]) && std::abs(turn_rad(arms[1].outward, arms[2].outward)) < pi / 2;
}

Junction::Kind kind_of(const Network& network, const Junction& junction,
                       const std::vector<const Intersection*>& intersections) {
  const std::vector<Arm> arms = arms_of(network, junction);
  const auto heading = [&](Touch touch) { return network.stations[network.station_at(touch)].frame.heading; };
  const auto is_merge = [&](const Intersection* intersection) {
    return run_together(network.roads[intersection->first.road], heading(intersection->first),
                        network.roads[intersection->second.road], heading(intersection->second));
  };
  const auto flows = [&](const Intersection* intersection) { return intersection->runs_on || is_merge(intersection); };
  if (is_split(network, junction, arms)) return Junction::Kind::split;
  if (std::none_of(intersections.begin(), intersections.end(), is_merge) ||
      !std::all_of(intersections.begin(), intersections.end(), flows))
    return Junction::Kind::priority;
  int surplus = 0;
  for (const Arm& arm : arms) surplus += int{arm.brings} - int{arm.takes};
  return surplus < 0 ? Junction::Kind::diverge : Junction::Kind::merge;
}

/// Named after its first two roads, so that no other road can rename it.
std::string base_name(const Network& network, const Junction& junction) {
  std::vector<int> roads = junction.roads;
  std::sort(roads.begin(), roads.end());
  const std::string& first = network.roads[roads[0]].name;
  if (roads.size() == 1) return first + "+loop";
  const std::string folder = first.substr(0, first.rfind('/') + 1);
  const std::string& second = network.roads[roads[1]].name;
  std::string tail = replace_all(second.substr(second.starts_with(folder) ? folder.size() : 0), "/", "-");
  // File systems allow 255 bytes. The cut falls between characters.
  while (!tail.empty() && first.size() - folder.size() + tail.size() > 230) {
    while (tail.size() > 1 && (static_cast<unsigned char>(tail.back()) & 0xC0U) == 0x80) tail.pop_back();
    tail.pop_back();
  }
  return first + "+" + tail;
}

}  // namespace

std::optional<int> continuation_of(const Network& network, const Junction& junction, const Span& span, bool any_rank) {
  const auto exit = sole_exit(network, span);
  if (!exit) return std::nullopt;
  const RoadDesign& design = network.roads[span.road].design;
  std::optional<int> straightest;
  double least_rad = any_rank ? butt_turn_rad : in_line_rad;
  for (const Span& other : junction.spans) {
    const auto other_exit = sole_exit(network, other);
    const RoadDesign& theirs = network.roads[other.road].design;
    const bool alike = theirs.type.rank == design.type.rank && theirs.priority == design.priority &&
                       theirs.roundabout == design.roundabout;
    if (!other_exit || !(alike || any_rank)) continue;
    const double turn = std::abs(turn_rad(*exit * -1, *other_exit));
    if (turn >= least_rad) continue;
    least_rad = turn;
    straightest = other.road;
  }
  return straightest;
}

bool is_major(const Network& network, const Junction& junction, const Span& span) {
  const int major = junction.roads.front();
  if (span.road == major || (network.roads[span.road].design.roundabout && network.roads[major].design.roundabout))
    return true;
  return std::any_of(junction.spans.begin(), junction.spans.end(), [&](const Span& other) {
    if (other.road != major) return false;
    const auto alike = continuation_of(network, junction, other);
    return (alike || network.roads[major].design.roundabout
                ? alike
                : continuation_of(network, junction, other, true)) == span.road;
  });
}

std::vector<Junction> find_junctions(const Network& network) {
  UnionFind groups(network.intersections.size());
  const std::vector<Claim> all_claims = claims_of_intersections(network);
  const std::vector<Claim> claims = merge_claims(all_claims, groups);
  std::vector<bool> is_separated(network.stations.size());
  for (const GradeSeparation& separation : network.separations)
    is_separated[separation.upper] = is_separated[separation.lower] = true;
  std::vector<Junction> junctions;
  std::map<int, size_t> numbers;
  for (int i = 0; i < count_of(claims); ++i) {
    const size_t number = numbers.emplace(groups.leader(claims[i].intersection), numbers.size()).first->second;
    junctions.resize(numbers.size());
    const Span span = with_corners(network, claims, i);
    const Intersection& intersection = network.intersections[claims[i].intersection];
    const bool is_shared = network.roads[intersection.first.road].design.structure ==
                           network.roads[intersection.second.road].design.structure;
    const int station =
        network.station_at(intersection.first.road == span.road ? intersection.first : intersection.second);
    junctions[number].spans.push_back(
        is_shared ? span
                  : clear_of_separations(network, span, std::clamp(station, span.first, span.last), is_separated));
  }
  std::vector<std::vector<Vec2>> places(junctions.size());
  std::vector<std::vector<const Intersection*>> intersections(junctions.size());
  for (const Claim& claim : all_claims) {
    const size_t number = numbers.at(groups.leader(claim.intersection));
    places[number].push_back(network.intersections[claim.intersection].at);
    intersections[number].push_back(&network.intersections[claim.intersection]);
  }

  std::set<std::string> taken;
  for (size_t number = 0; number < junctions.size(); ++number) {
    Junction& junction = junctions[number];
    Box box;
    for (const Vec2 place : places[number]) box.add(place);
    // On a centreline: the middle of a ring of intersections may be an island.
    junction.position = round_mm(*std::min_element(places[number].begin(), places[number].end(), [&](Vec2 a, Vec2 b) {
      return std::pair(round_mm(distance(a, box.centre())), a) < std::pair(round_mm(distance(b, box.centre())), b);
    }));
    rank_roads(network, junction);
    junction.kind = kind_of(network, junction, intersections[number]);
    const std::string base = base_name(network, junction);
    junction.name = base;
    for (int repeat = 2; !taken.insert(lower_case(junction.name)).second; ++repeat)
      junction.name = base + "+" + std::to_string(repeat);
  }
  std::sort(junctions.begin(), junctions.end(), [](const Junction& a, const Junction& b) { return a.name < b.name; });
  return junctions;
}

}  // namespace bakewell
