#include "geometry/roads/network/junctions.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "core/text.h"
#include "geometry/roads/network/controls.h"
#include "geometry/roads/plan/joins.h"

namespace bakewell {
namespace {

constexpr double in_line_rad = radians(50);
constexpr double widest_split_rad = radians(75);
// File systems allow 255.
constexpr size_t longest_name_bytes = 230;

/// A road's name, and which of its claims.
using ClaimName = std::pair<std::string, int>;

const std::vector<JunctionClaim>& claims_of(const Network& network, const std::string& road) {
  return network.source().neighbourhood(road).claims;
}

/// Adds the claims that are connected to those in the set. Returns false, at once, on meeting a road that sorts before
/// the first.
bool gather_claims(const Network& network, std::set<ClaimName>& found) {
  const std::string leader = found.begin()->first;
  for (std::vector<ClaimName> waiting(found.begin(), found.end()); !waiting.empty();) {
    const JunctionClaim& claim = claims_of(network, waiting.back().first)[waiting.back().second];
    waiting.pop_back();
    for (const NamedIntersection& intersection : claim.intersections) {
      const auto is_it = [&](const NamedIntersection& other) { return other.is_same_as(intersection); };
      for (const std::string& road : {intersection.first.road, intersection.second.road}) {
        if (road < leader) return false;
        const std::vector<JunctionClaim>& claims = claims_of(network, road);
        for (int i = 0; i < count_of(claims); ++i) {
          const bool holds_it = std::any_of(claims[i].intersections.begin(), claims[i].intersections.end(), is_it);
          if (holds_it && found.emplace(road, i).second) waiting.emplace_back(road, i);
        }
      }
    }
  }
  return true;
}

/// One way out of a junction.
struct Exit {
  Vec2 outward;
  bool brings = false;  ///< Traffic comes in along it.
  bool takes = false;
};

class JunctionMaker {
 public:
  JunctionMaker(const Network& network, const std::set<ClaimName>& claims) : network_(network) {
    for (const auto& [road, number] : claims) {
      const JunctionClaim& claim = claims_of(network, road)[number];
      spans_.push_back(network.span_of(road, claim.first, claim.last));
      append(intersections_, claim.intersections);
      for (const Sign& sign : signs_at(network, spans_.back())) {
        has_signals_ |= sign.control == Control::signal;
        if (sign.control != Control::signal && !sign.is_for_minor_arms) signed_roads_.insert(spans_.back().road);
      }
    }
    rank_roads();
  }

  /// It has no name yet.
  Junction make() const {
    Junction junction{.position = position(), .kind = kind()};
    for (const int road : ranked_roads_) junction.roads.push_back(network_.road(road).name);
    for (const Span& span : spans_) {
      const auto continuation = continuation_of(span);
      junction.arms.push_back({network_.road(span.road).name, network_.index_of(span.first),
                               network_.index_of(span.last), is_major(span),
                               continuation ? network_.road(*continuation).name : ""});
    }
    return junction;
  }

 private:
  const RoadDesign& design_of(int road) const { return network_.road(road).design; }

  /// On a centreline: the middle of a ring of intersections may be an island.
  Vec2 position() const {
    Box box;
    for (const NamedIntersection& intersection : intersections_) box.add(intersection.at);
    const auto order = [&](const NamedIntersection& item) {
      return std::pair(round_mm(distance(item.at, box.centre())), item.at);
    };
    return round_mm(std::min_element(intersections_.begin(), intersections_.end(), [&](const auto& a, const auto& b) {
                      return order(a) < order(b);
                    })->at);
  }

  /// The direction in which a road that ends in the junction leaves it; nothing if it passes through or never leaves.
  std::optional<Vec2> sole_exit(const Span& span) const {
    const Span road = network_.whole(span.road);
    if (design_of(span.road).closed || (span.first == road.first) == (span.last == road.last)) return std::nullopt;
    return span.first == road.first ? network_.frame(span.first).heading : network_.frame(span.last).heading * -1;
  }

  /// The road that carries on, nearly in line, from one that ends here. It is of the same rank unless `any_rank`.
  std::optional<int> continuation_of(const Span& span, bool any_rank = false) const {
    const auto exit = sole_exit(span);
    if (!exit) return std::nullopt;
    const RoadDesign& design = design_of(span.road);
    std::optional<int> straightest;
    double least_rad = any_rank ? butt_turn_rad : in_line_rad;
    for (const Span& other : spans_) {
      const auto other_exit = sole_exit(other);
      const RoadDesign& theirs = design_of(other.road);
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

  bool is_major(const Span& span) const {
    const int major = ranked_roads_.front();
    if (signed_roads_.contains(span.road) && !signed_roads_.contains(major)) return false;
    if (span.road == major || (design_of(span.road).roundabout && design_of(major).roundabout)) return true;
    return std::any_of(spans_.begin(), spans_.end(), [&](const Span& other) {
      if (other.road != major) return false;
      const auto alike = continuation_of(other);
      return (alike || design_of(major).roundabout ? alike : continuation_of(other, true)) == span.road;
    });
  }

  void rank_roads() {
    // A road that merely ends in line with another passes through less surely than one that does so itself.
    std::map<int, int> passing;
    for (const Span& span : spans_) {
      const Span road = network_.whole(span.road);
      const bool passes = design_of(span.road).closed || (span.first > road.first && span.last < road.last);
      passing[span.road] = std::max(passing[span.road], passes ? 2 : int{continuation_of(span).has_value()});
    }
    ranked_roads_ = keys_of(passing);
    const auto standing = [&](int road) {
      const RoadDesign& design = design_of(road);
      return std::tuple(!design.type.is_railway(), -design.priority, signed_roads_.contains(road), !design.roundabout,
                        design.type.rank, -passing[road]);
    };
    std::sort(ranked_roads_.begin(), ranked_roads_.end(), [&](int a, int b) {
      return standing(a) != standing(b) ? standing(a) < standing(b) : outranks(network_.road(a), network_.road(b));
    });
  }

  std::vector<Exit> exits() const {
    std::vector<Exit> all;
    for (const Span& span : spans_) {
      const Span road = network_.whole(span.road);
      const bool two_way = !design_of(span.road).one_way;
      if (span.first > road.first) all.push_back({network_.frame(span.first).heading * -1, true, two_way});
      if (span.last < road.last) all.push_back({network_.frame(span.last).heading, two_way, true});
    }
    return all;
  }

  bool is_split() const {
    std::vector<Exit> ways = exits();
    const auto is_ring = [&](int road) { return design_of(road).roundabout; };
    const auto one_way =
        std::partition(ways.begin(), ways.end(), [](const Exit& way) { return way.brings && way.takes; });
    if (ways.size() != 3 || one_way != ways.begin() + 1 || ways[1].brings == ways[2].brings) return false;
    if (std::any_of(ranked_roads_.begin(), ranked_roads_.end(), is_ring)) return false;
    const auto carries_on = [&](const Exit& way) {
      return std::abs(turn_rad(ways[0].outward * -1, way.outward)) < widest_split_rad;
    };
    return carries_on(ways[1]) && carries_on(ways[2]) && std::abs(turn_rad(ways[1].outward, ways[2].outward)) < pi / 2;
  }

  Junction::Kind kind() const {
    const auto is_merge = [&](const NamedIntersection& intersection) {
      const int a = network_.station_at(intersection.first);
      const int b = network_.station_at(intersection.second);
      return run_together(network_.road_of(a), network_.frame(a).heading, network_.road_of(b),
                          network_.frame(b).heading);
    };
    const auto flows = [&](const NamedIntersection& intersection) {
      return intersection.runs_on || is_merge(intersection);
    };
    const auto is_railway = [&](int road) { return network_.road(road).is_railway(); };
    if (std::all_of(ranked_roads_.begin(), ranked_roads_.end(), is_railway)) return Junction::Kind::points;
    if (is_railway(ranked_roads_.front())) return Junction::Kind::level_crossing;
    if (has_signals_) return Junction::Kind::signals;
    if (is_split()) return Junction::Kind::split;
    if (std::none_of(intersections_.begin(), intersections_.end(), is_merge) ||
        !std::all_of(intersections_.begin(), intersections_.end(), flows))
      return Junction::Kind::priority;
    int surplus = 0;
    for (const Exit& way : exits()) surplus += int{way.brings} - int{way.takes};
    return surplus < 0 ? Junction::Kind::diverge : Junction::Kind::merge;
  }

  const Network& network_;
  std::vector<Span> spans_;
  std::vector<NamedIntersection> intersections_;
  std::vector<int> ranked_roads_;
  std::set<int> signed_roads_;  ///< Those that must stop or give way.
  bool has_signals_ = false;
};

/// After its first two roads, so that no other road can rename it.
std::string base_name(Names roads) {
  std::sort(roads.begin(), roads.end());
  const std::string& first = roads[0];
  if (roads.size() == 1) return first + "+loop";
  const std::string folder = first.substr(0, first.rfind('/') + 1);
  std::string tail = replace_all(roads[1].substr(roads[1].starts_with(folder) ? folder.size() : 0), "/", "-");
  // The cut falls between characters.
  while (!tail.empty() && first.size() - folder.size() + tail.size() > longest_name_bytes) {
    while (tail.size() > 1 && (static_cast<unsigned char>(tail.back()) & 0xC0U) == 0x80) tail.pop_back();
    tail.pop_back();
  }
  return first + "+" + tail;
}

/// In lower case. The junction of `a` and `b+c` has the name that the junction of `a+b` and `c` would want.
std::set<std::string> names_taken_from(const Network& network, const std::string& road) {
  std::set<std::string> taken;
  for (size_t plus = road.find('+'); plus != std::string::npos; plus = road.find('+', plus + 1)) {
    for (const Junction* junction : network.source().junctions(road.substr(0, plus)))
      taken.insert(lower_case(junction->name));
  }
  return taken;
}

}  // namespace

std::vector<Junction> junctions_led_by(const Network& network, int road) {
  const std::string& name = network.road(road).name;
  std::set<std::string> taken = names_taken_from(network, name);
  std::set<ClaimName> seen;
  std::vector<Junction> junctions;
  for (int number = 0; number < count_of(claims_of(network, name)); ++number) {
    std::set<ClaimName> claims{{name, number}};
    if (seen.contains(*claims.begin())) continue;
    const bool leads_it = gather_claims(network, claims);
    seen.insert(claims.begin(), claims.end());
    if (!leads_it) continue;
    Junction& junction = junctions.emplace_back(JunctionMaker(network, claims).make());
    const std::string base = base_name(junction.roads);
    junction.name = base;
    for (int repeat = 2; !taken.insert(lower_case(junction.name)).second; ++repeat)
      junction.name = base + "+" + std::to_string(repeat);
  }
  return junctions;
}

}  // namespace bakewell
