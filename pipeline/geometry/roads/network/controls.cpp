#include "geometry/roads/network/controls.h"

#include <algorithm>
#include <optional>

#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

// A map's sign has been put on its junction's node already.
constexpr double mapped_reach_m = 3;
constexpr double typed_reach_m = 30;
// Traffic waits this far short of a crossing or a track.
constexpr double stop_line_gap_m = 1.5;
// For one car, between a junction and a crossing or another junction.
constexpr double waiting_room_m = 7;

/// The first station of the road's claim that is nearest, if any is within reach.
std::optional<int> claim_guarded_by(const Network& network, const Road& road, const Sign& sign) {
  const Foot foot = nearest_foot(road.plan.frames, sign.at);
  std::optional<int> nearest;
  double least_m = sign.is_mapped ? mapped_reach_m : typed_reach_m;
  for (const JunctionClaim& claim : network.source().neighbourhood(road.name).claims) {
    const Span span = network.span_of(road.name, claim.first, claim.last);
    const double along_m = std::max({0.0, network.frame(span.first).chainage_m - foot.chainage_m,
                                     foot.chainage_m - network.frame(span.last).chainage_m});
    const double gap_m = std::max(along_m, sign.is_mapped ? 0 : foot.distance_m);
    if (gap_m >= least_m) continue;
    least_m = gap_m;
    nearest = span.first;
  }
  return nearest;
}

Control control_of(const Network& network, const Network::Arm& arm, int flow) {
  if (arm.junction->kind == Junction::Kind::signals) return Control::signal;
  if (network.road(arm.span.road).is_railway()) return Control::none;
  Control strongest = arm.junction->kind == Junction::Kind::level_crossing ? Control::give_way : Control::none;
  for (const Sign& sign : signs_at(network, arm.span)) {
    const bool faces_it = sign.flow != -flow && !(sign.is_for_minor_arms && arm.record->is_major);
    // Where a track crosses, signals are not phased, and so traffic stops.
    if (faces_it) strongest = std::max(strongest, std::min(sign.control, Control::stop));
  }
  return strongest;
}

bool follows_signals(const Network& network, const Network::Arm& arm, int flow) {
  const auto is_signalled = [](const Network::Arm& item) { return item.junction->kind == Junction::Kind::signals; };
  const std::vector<Network::Arm>& arms = network.arms(arm.span.road);
  return is_signalled(arm) && std::any_of(arms.begin(), arms.end(), [&](const Network::Arm& other) {
           const double gap_m =
               flow > 0 ? network.frame(arm.span.first).chainage_m - network.frame(other.span.last).chainage_m
                        : network.frame(other.span.first).chainage_m - network.frame(arm.span.last).chainage_m;
           return is_signalled(other) && other.span != arm.span && gap_m >= 0 && gap_m < waiting_room_m;
         });
}

bool brings_traffic(const Network& network, const Network::Arm& arm, int flow) {
  if (flow < 0 && network.road(arm.span.road).design.one_way) return false;
  const Span whole = network.whole(arm.span.road);
  const int entry = flow > 0 ? arm.span.first : arm.span.last;
  if (entry != (flow > 0 ? whole.first : whole.last)) return true;
  const auto before = network.runs_on_at(entry);
  return before && !contains(arm.junction->roads, network.road_of(*before).name);
}

double stop_line_m(const Network& network, const Network::Arm& arm, int flow) {
  double chainage_m = network.frame(flow > 0 ? arm.span.first : arm.span.last).chainage_m;
  if (arm.junction->kind == Junction::Kind::level_crossing) chainage_m -= flow * stop_line_gap_m;
  for (const Crossing& crossing : network.layout(arm.span.road).crossings) {
    const double before_m = flow * (chainage_m - crossing.frame.chainage_m);
    if (before_m < -crossing.length_m || before_m > waiting_room_m) continue;
    chainage_m = crossing.frame.chainage_m - flow * (crossing.length_m / 2 + stop_line_gap_m);
    break;
  }
  return std::clamp(chainage_m, 0.0, network.road(arm.span.road).plan.length_m());
}

}  // namespace

std::vector<Sign> signs_at(const Network& network, const Span& span) {
  const Road& road = network.road(span.road);
  std::vector<Sign> signs = road.spec.law.signs;
  std::erase_if(signs, [&](const Sign& sign) { return claim_guarded_by(network, road, sign) != span.first; });
  return signs;
}

std::vector<Sign> stray_signs(const Network& network, int road) {
  const Road& own = network.road(road);
  std::vector<Sign> signs = own.spec.law.signs;
  std::erase_if(signs, [&](const Sign& sign) { return sign.is_mapped || claim_guarded_by(network, own, sign); });
  return signs;
}

Passage passage_of(const Network& network, const Network::Arm& arm) {
  Passage passage{arm.junction->name, network.frame(arm.span.first).chainage_m, network.frame(arm.span.last).chainage_m,
                  arm.record->is_major, arm.junction->kind == Junction::Kind::signals};
  for (const int flow : {1, -1}) {
    passage.follows_signals[index_of_flow(flow)] = follows_signals(network, arm, flow);
    if (passage.follows_signals[index_of_flow(flow)]) continue;
    const Control control = passage.controls[index_of_flow(flow)] = control_of(network, arm, flow);
    const bool halts = control >= Control::stop ||
                       (control == Control::give_way && arm.junction->kind == Junction::Kind::level_crossing);
    if (halts && brings_traffic(network, arm, flow))
      passage.stop_lines_m[index_of_flow(flow)] = stop_line_m(network, arm, flow);
  }
  return passage;
}

}  // namespace bakewell
