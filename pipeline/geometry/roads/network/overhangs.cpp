#include "geometry/roads/network/overhangs.h"
#include "geometry/roads/network/overlaps.h"

#include <algorithm>
#include <map>

namespace bakewell {
namespace {

constexpr double farthest_deck_m = 30;
constexpr double wall_clearance_m = 0.75;
constexpr int overhang_margin_stations = 4;

Ring outline_of(const Network& network, Span span) {
  const Span whole = network.whole(span.road);
  Ring ring;
  Line right;
  for (int i = std::max(whole.first, span.first - overhang_margin_stations);
       i <= std::min(whole.last, span.last + overhang_margin_stations); ++i) {
    const Frame& frame = network.frame(i);
    ring.push_back(frame.across(frame.outline_m(left_hand) - wall_clearance_m));
    right.push_back(frame.across(frame.outline_m(right_hand) + wall_clearance_m));
  }
  ring.insert(ring.end(), right.rbegin(), right.rend());
  return ring;
}

}  // namespace

std::optional<int> deck_beside(const Network& network, const Patch& patch, int station) {
  std::optional<int> nearest;
  double least_m = farthest_deck_m;
  for (const Span& span : patch) {
    for (int i = span.first; i <= span.last && network.road(span.road).design.is_bridge(); ++i) {
      if (network.gap_m(station, i) >= least_m) continue;
      least_m = network.gap_m(station, i);
      nearest = i;
    }
  }
  return nearest;
}

std::vector<std::pair<Ring, int>> find_overhangs(const Network& network, const Patch& patch) {
  std::map<std::pair<std::string, std::string>, std::pair<Span, int>> by_roads;
  std::vector<GradeSeparation> separations;
  for (const Span& span : patch) append(separations, separations_under(network, span));
  for (const GradeSeparation& separation : separations) {
    if (!network.road_of(separation.upper).design.is_on_ground() ||
        network.road_of(separation.lower).design.is_tunnel())
      continue;
    const auto deck = deck_beside(network, patch, separation.upper);
    if (!deck) continue;
    const int lower_road = network.road_at(separation.lower);
    const std::pair roads(network.road_of(*deck).name, network.road(lower_road).name);
    Span& span =
        by_roads.try_emplace(roads, Span{lower_road, separation.lower, separation.lower}, *deck).first->second.first;
    span = {lower_road, std::min(span.first, separation.lower), std::max(span.last, separation.lower)};
  }
  std::vector<std::pair<Ring, int>> overhangs;
  overhangs.reserve(by_roads.size());
  for (const auto& entry : by_roads)
    overhangs.emplace_back(outline_of(network, entry.second.first), entry.second.second);
  return overhangs;
}

}  // namespace bakewell
