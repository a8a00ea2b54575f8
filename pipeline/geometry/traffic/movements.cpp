#include "geometry/traffic/movements.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace bakewell {
namespace {

// A car, and the gap before it.
constexpr double waiting_length_m = 7;
constexpr double longest_narrow_m = 25;

/// That the turns take from the start of a link.
double taken_by_turns_m(const LinkLaw& law, int link) {
  double room_m = 0;
  for (const int other : law.map.leaving[law.map.links[link].from_hub]) {
    if (other != link) room_m = std::max(room_m, turn_room_m(law.road_of(link), law.road_of(other)));
  }
  return room_m;
}

/// Those that it has come by before its last step's, in order.
Names earlier_roads_of(const LinkLaw& law, const Movement& movement) {
  Names roads;
  for (const HubTurn& step : movement.steps) roads.push_back(law.road_of(step.from_link).name);
  roads.erase(std::unique(roads.begin(), roads.end()), roads.end());
  roads.pop_back();
  return roads;
}

Movement with_step(const LinkLaw& law, Movement movement, const HubTurn& step) {
  movement.steps.push_back(step);
  movement.modes = movement.modes.shared_with(step.modes);
  const Names earlier = earlier_roads_of(law, movement);
  for (const TurnRestriction* ban : law.bans_of(step.from_link, step.to_link)) {
    const auto [wanted, driven] =
        std::mismatch(ban->after.rbegin(), ban->after.rend(), earlier.rbegin(), earlier.rend());
    if (wanted == ban->after.rend()) {
      movement.modes = movement.modes.without(ban->binds);
    } else if (driven == earlier.rend()) {
      movement.bans.emplace_back(*ban).after.assign(ban->after.begin(), wanted.base());
    }
  }
  return movement;
}

bool has_passed(const LinkLaw& law, const Movement& movement, int hub) {
  return std::any_of(movement.steps.begin(), movement.steps.end(),
                     [&](const HubTurn& step) { return law.map.links[step.from_link].to_hub == hub; });
}

int lane_changes_of(const Movement& movement) {
  int changes = 0;
  for (size_t i = 1; i < movement.steps.size(); ++i)
    changes += std::abs(movement.steps[i].from_lane - movement.steps[i - 1].to_lane);
  return changes;
}

/// Between two links, it keeps those with the fewest steps and changes of lane, and one for each pair of lanes.
void keep_simplest(std::vector<Movement>& movements) {
  const auto effort = [](const Movement& movement) {
    return std::pair(movement.steps.size(), lane_changes_of(movement));
  };
  std::stable_sort(movements.begin(), movements.end(),
                   [&](const Movement& a, const Movement& b) { return effort(a) < effort(b); });
  std::map<std::pair<int, int>, const Movement*> simplest;
  std::set<std::tuple<int, int, int, int>> lanes_joined;
  std::vector<Movement> kept;
  for (const Movement& movement : movements) {
    const HubTurn& first = movement.steps.front();
    const HubTurn& last = movement.steps.back();
    const Movement& best = *simplest.try_emplace({first.from_link, last.to_link}, &movement).first->second;
    if (effort(movement) != effort(best) && movement.modes.without(best.modes).empty()) continue;
    if (lanes_joined.emplace(first.from_link, first.from_lane, last.to_link, last.to_lane).second)
      kept.push_back(movement);
  }
  movements = std::move(kept);
}

}  // namespace

bool is_narrow(const LinkLaw& law, int link) {
  const Link& own = law.map.links[link];
  if (own.length_m() > longest_narrow_m || !law.map.is_junction[own.from_hub] || law.road_of(link).is_railway())
    return false;
  const Approach approach = law.approach_of(link);
  return !approach.is_major && approach.control < Control::stop && !approach.stop_line_m &&
         own.length_m() < taken_by_turns_m(law, link) + waiting_length_m + taken_by_turns_m(law, reverse_of(link));
}

std::vector<Movement> movements_from(const LinkLaw& law, int hub) {
  std::vector<Movement> open;
  for (const HubTurn& turn : turns_at(law, hub)) {
    if (!is_narrow(law, turn.from_link)) open.push_back(with_step(law, {.modes = turn.modes}, turn));
  }
  std::vector<Movement> whole;
  // Breadth first, and pruned at each step, so that a tangle of narrows cannot multiply them.
  while (!open.empty()) {
    std::vector<Movement> longer;
    for (Movement& movement : open) {
      const int link = movement.steps.back().to_link;
      if (!is_narrow(law, link)) {
        whole.push_back(std::move(movement));
      } else if (const int next_hub = law.map.links[link].to_hub; !has_passed(law, movement, next_hub)) {
        for (const HubTurn& step : turns_at(law, next_hub)) {
          if (step.from_link == link) longer.push_back(with_step(law, movement, step));
        }
      }
    }
    std::erase_if(longer, [](const Movement& movement) { return movement.modes.empty(); });
    keep_simplest(longer);
    open = std::move(longer);
  }
  keep_simplest(whole);
  return whole;
}

std::string movement_id(const LinkMap& map, const Movement& movement) {
  const HubTurn& first = movement.steps.front();
  const HubTurn& last = movement.steps.back();
  return lane_id(map, first.from_link, first.from_lane) + ">" + lane_id(map, last.to_link, last.to_lane);
}

}  // namespace bakewell
