#include "geometry/traffic/hub_turns.h"

#include <algorithm>
#include <map>

#include "geometry/traffic/lane_turns.h"

namespace bakewell {
namespace {

constexpr double heading_over_m = 8;
// At a merge the first metres of a slip road may not show which side it lies on.
constexpr double merge_heading_over_m = 60;
constexpr double straight_rad = radians(40);

/// From the kerb. A road's arrows are for the junction at its end.
std::vector<Arrows> arrows_at_end_of(const LinkLaw& law, int link) {
  const Link& own = law.map.links[link];
  const Road& road = law.road_of(link);
  std::vector<Arrows> arrows = road.law_of(own.flow()).arrows;
  const double short_of_end_m = own.runs_forward() ? road.plan.length_m() - own.to_m : own.to_m;
  if (short_of_end_m > same_hub_m || count_of(arrows) != lane_count_of(law, link)) return {};
  if (road.design.section.drives_on_right()) std::reverse(arrows.begin(), arrows.end());
  return arrows;
}

/// `arm` leaves the hub. The way is that link, or its reverse.
HubWay way_of(const LinkLaw& law, int arm, int link) {
  const Link& out = law.map.links[arm];
  const RoadDesign& design = law.road_of(arm).design;
  const double over_m = std::min(design.type.merges ? merge_heading_over_m : heading_over_m, out.length_m());
  const Vec2 outward = unit(law.frame_on(arm, over_m).at - law.frame_on(arm, 0).at);
  return {link,
          out.road,
          lane_count_of(law, link),
          design.type.rank,
          design.one_way,
          outward * (link == arm ? 1 : -1),
          link == arm ? std::vector<Arrows>{} : arrows_at_end_of(law, link),
          law.road_of(arm).spec.street};
}

HubTurn::Way way_between(const HubWay& in, const HubWay& out, bool drive_on_right) {
  const double kerbward_rad = turn_rad(in.heading, out.heading) * (drive_on_right ? 1 : -1);
  if (out.link == reverse_of(in.link) || kerbward_rad < -straight_rad) return HubTurn::Way::offside;
  return kerbward_rad > straight_rad ? HubTurn::Way::kerbward : HubTurn::Way::ahead;
}

}  // namespace

int lane_count_of(const LinkLaw& law, int link) {
  return law.modes_on(link).empty() ? 0 : law.road_of(link).design.section.lane_count(law.map.links[link].flow());
}

std::string lane_id(const LinkMap& map, int link, int lane) {
  return map.link_names[link] + ":" + std::to_string(lane);
}

std::vector<HubTurn> turns_at(const LinkLaw& law, int hub) {
  std::vector<HubWay> ins;
  std::vector<HubWay> outs;
  for (const int arm : law.map.leaving[hub]) {
    if (lane_count_of(law, arm) > 0) outs.push_back(way_of(law, arm, arm));
    if (lane_count_of(law, reverse_of(arm)) > 0) ins.push_back(way_of(law, arm, reverse_of(arm)));
  }
  if (ins.empty()) return {};
  const bool drive_on_right = law.road_of(ins.front().link).design.section.drives_on_right();
  // Each kind of vehicle has its own dead ends, at which it must turn back.
  std::map<LaneTurn, Modes> planned;
  for (const TravelMode mode : driven_modes) {
    const auto is_lawful = [&](int from, int to) { return law.modes_turning(from, to).has(mode); };
    for (const LaneTurn& turn : plan_turns(ins, outs, drive_on_right, is_lawful)) planned[turn].add(mode);
  }
  std::vector<HubTurn> turns;
  for (const auto& [turn, modes] : planned) {
    const HubWay& in = ins[turn.from];
    const HubWay& out = outs[turn.to];
    turns.push_back({in.link, turn.from_lane, out.link, turn.to_lane, way_between(in, out, drive_on_right), modes});
  }
  return turns;
}

}  // namespace bakewell
