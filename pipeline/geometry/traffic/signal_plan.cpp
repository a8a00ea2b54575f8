#include "geometry/traffic/signal_plan.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "geometry/roads/markings/stop_lines.h"
#include "geometry/roads/plan/frames.h"
#include "geometry/traffic/movements.h"

namespace bakewell {
namespace {

constexpr double head_behind_kerb_m = 0.6;
constexpr double opposed_rad = radians(135);

/// Traffic that comes in by one link.
struct Stream {
  int link = 0;
  Approach approach;
  std::map<int, std::vector<HubTurn>> turns;  ///< That it can reach, by hub.
};

class SignalPlanner {
 public:
  SignalPlanner(const RoadSet& roads, const CentreHeights& centre_z, const Names& junctions, const SignalRules& rules)
      : centre_z_(centre_z), map_(map_links(roads.roads, roads.intersections)), law_(roads.roads, map_), rules_(rules) {
    for (int link = 0; link < count_of(map_.links); ++link) {
      const Approach approach = law_.approach_of(link);
      if (approach.control != Control::signal || !contains(junctions, approach.passage->junction)) continue;
      if (Stream stream = follow(link, approach); !stream.turns.empty()) streams_.push_back(std::move(stream));
    }
    std::stable_partition(streams_.begin(), streams_.end(),
                          [](const Stream& stream) { return stream.approach.is_major; });
  }

  SignalPlan plan() const {
    SignalPlan plan;
    for (const Stream& stream : streams_) plan.groups.push_back(group_of(stream));
    const double all_red_s = std::ceil(width_of_m(plan.groups) / (rules_.clearing_kph / kph_per_m_s));
    // Greedy colouring, from the major road down.
    for (int number = 0; number < count_of(streams_); ++number) {
      const Stream& stream = streams_[number];
      auto phase = std::find_if(plan.phases.begin(), plan.phases.end(), [&](const SignalPhase& other) {
        return std::all_of(other.groups.begin(), other.groups.end(),
                           [&](int group) { return keep_apart(stream, streams_[group]); });
      });
      const double green_s = stream.approach.is_major ? rules_.major_green_s : rules_.green_s;
      if (phase == plan.phases.end()) phase = plan.phases.insert(phase, {{}, green_s, rules_.amber_s, all_red_s});
      phase->groups.push_back(number);
    }
    // A lone stream is stopped for nothing else.
    if (plan.phases.size() < 2 || std::any_of(streams_.begin(), streams_.end(), [&](const Stream& stream) {
          const auto& sides = law_.road_of(stream.link).design.section.sides;
          return sides[left_hand].has_footway() || sides[right_hand].has_footway();
        }))
      plan.phases.push_back({{}, rules_.walk_s, 0, all_red_s, true});
    return plan;
  }

 private:
  Stream follow(int first, const Approach& approach) const {
    Stream stream{first, approach};
    std::set<int> seen{first};
    for (std::vector<int> waiting{first}; !waiting.empty();) {
      const int link = waiting.back();
      waiting.pop_back();
      const int hub = map_.links[link].to_hub;
      for (const HubTurn& turn : turns_at(law_, hub)) {
        if (turn.from_link != link) continue;
        stream.turns[hub].push_back(turn);
        if ((law_.approach_of(turn.to_link).is_inside || is_narrow(law_, turn.to_link)) &&
            seen.insert(turn.to_link).second)
          waiting.push_back(turn.to_link);
      }
    }
    return stream;
  }

  Vec2 arriving_heading(int link) const { return law_.frame_on(link, map_.links[link].length_m()).heading; }

  /// At a hub that both pass, they must come from opposite sides, and each keep to its own.
  bool keep_apart(const Stream& a, const Stream& b) const {
    const auto pass = [&](const HubTurn& one, const HubTurn& other) {
      return one.way != HubTurn::Way::offside && other.way != HubTurn::Way::offside && one.to_link != other.to_link &&
             std::abs(turn_rad(arriving_heading(one.from_link), arriving_heading(other.from_link))) > opposed_rad &&
             (one.way == HubTurn::Way::kerbward || one.to_link == reverse_of(other.from_link)) &&
             (other.way == HubTurn::Way::kerbward || other.to_link == reverse_of(one.from_link));
    };
    for (const auto& [hub, turns] : a.turns) {
      if (!b.turns.contains(hub)) continue;
      const std::vector<HubTurn>& others = b.turns.at(hub);
      for (const HubTurn& turn : turns) {
        if (!std::all_of(others.begin(), others.end(), [&](const HubTurn& other) { return pass(turn, other); }))
          return false;
      }
    }
    return true;
  }

  SignalGroup group_of(const Stream& stream) const {
    const Link& link = map_.links[stream.link];
    const Road& road = law_.road_of(stream.link);
    const double chainage_m = stream.approach.stop_line_m.value_or(link.to_m);
    const double z = round_mm(height_at(road.plan.frames, centre_z_(link.road), chainage_m));
    const auto [kerb, inner] = line_across_lanes(road, link.flow(), chainage_m);
    const Vec2 outward = unit(kerb - inner) * head_behind_kerb_m;
    SignalGroup group{stream.approach.passage->junction,
                      road.name,
                      {at_height(kerb, z), at_height(inner, z)},
                      {at_height(round_mm(kerb + outward), z)},
                      frame_at(road.plan.frames, chainage_m).heading * link.flow()};
    if (road.design.one_way) group.heads.push_back(at_height(round_mm(inner - outward), z));
    for (const Movement& movement : movements_from(law_, link.to_hub)) {
      if (movement.steps.front().from_link == stream.link) group.turns.push_back(movement_id(map_, movement));
    }
    return group;
  }

  /// Between its farthest stop lines.
  static double width_of_m(const std::vector<SignalGroup>& groups) {
    constexpr double least_width_m = 10;
    double width_m = least_width_m;
    for (const SignalGroup& a : groups) {
      for (const SignalGroup& b : groups)
        width_m = std::max(width_m, distance(a.stop_line[0].xy(), b.stop_line[0].xy()));
    }
    return width_m;
  }

  const CentreHeights& centre_z_;
  LinkMap map_;
  LinkLaw law_;
  const SignalRules& rules_;
  std::vector<Stream> streams_;
};

}  // namespace

double SignalPlan::cycle_s() const {
  double sum_s = 0;
  for (const SignalPhase& phase : phases) sum_s += phase.green_s + phase.amber_s + phase.all_red_s;
  return sum_s;
}

SignalPlan plan_signals(const RoadSet& roads, const CentreHeights& centre_z, const Names& junctions,
                        const SignalRules& rules) {
  return SignalPlanner(roads, centre_z, junctions, rules).plan();
}

}  // namespace bakewell
