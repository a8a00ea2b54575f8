#include "kinds/road/signals.h"

#include "kinds/road/road_sets.h"

namespace bakewell {
namespace {

Json group_json(const SignalGroup& group) {
  Json heads = Json::array();
  for (const Vec3 head : group.heads) heads.push_back(json_point(head));
  const double heading_deg = std::atan2(group.heading.y, group.heading.x) * 180 / pi;
  return {{"road", group.road},
          {"stop_line", {json_point(group.stop_line[0]), json_point(group.stop_line[1])}},
          {"heads", std::move(heads)},
          {"heading", round_to(heading_deg, 100)}};
}

const Names& roads_of_junction(const World& world, const std::string& name) {
  return world.find_paved(junction_id(name))->junction.value().roads;
}

/// With all that are too near it, or each other, to be timed apart.
Names junctions_sharing_signals(const World& world, const std::string& first) {
  Names found{first};
  for (size_t next = 0; next < found.size(); ++next) {
    for (const std::string& road : roads_of_junction(world, found[next])) {
      const std::vector<Passage>& passages = world.road_in_plan(road).road->plan.passages;
      for (size_t i = 1; i < passages.size(); ++i) {
        const std::string& before = passages[i - 1].junction;
        const std::string& after = passages[i].junction;
        if (passages[i].follows_signals[index_of_flow(1)] && contains(found, before) != contains(found, after))
          found.push_back(contains(found, before) ? after : before);
      }
    }
  }
  return found;
}

/// Their own, and all that a movement from them could run on to. Sorted.
Names roads_near(const World& world, const Names& junctions) {
  constexpr double movement_reach_m = 100;
  Names roads;
  Box area;
  for (const std::string& name : junctions) {
    append(roads, roads_of_junction(world, name));
    area.add(Box::around(world.find_paved(junction_id(name))->junction.value().position, movement_reach_m));
  }
  for (size_t next = 0; next < roads.size(); ++next) {
    for (const NamedIntersection& met : *world.road_in_plan(roads[next]).intersections) {
      const std::string& other = met.first.road == roads[next] ? met.second.road : met.first.road;
      if (met.is_at_grade() && area.contains(met.at) && !contains(roads, other)) roads.push_back(other);
    }
  }
  sort_unique(roads);
  return roads;
}

}  // namespace

SignalPlan signals_of(const World& world, const Junction& junction) {
  if (junction.kind != Junction::Kind::signals) return {};
  const Names junctions = junctions_sharing_signals(world, junction.name);
  const Names names = roads_near(world, junctions);
  Names absent;
  const auto centre_z = [&](int road) -> const std::vector<double>& {
    return *world.find_road(names[road]).value().centre_z;
  };
  return plan_signals(gather_road_set(world, names, absent), centre_z, junctions, world.standards.traffic.signals);
}

Json signals_json(const SignalPlan& plan, const std::string& junction) {
  Json json{{"cycle", plan.cycle_s()}, {"signals", Json::array()}, {"phases", Json::array()}};
  std::map<int, size_t> own_numbers;
  for (int group = 0; group < count_of(plan.groups); ++group) {
    if (plan.groups[group].junction != junction) continue;
    own_numbers[group] = json["signals"].size();
    json["signals"].push_back(group_json(plan.groups[group]));
  }
  for (const SignalPhase& phase : plan.phases) {
    std::vector<size_t> signals;
    Names turns;
    for (const int group : phase.groups) {
      if (!own_numbers.contains(group)) continue;
      signals.push_back(own_numbers.at(group));
      append(turns, plan.groups[group].turns);
    }
    json["phases"].push_back({{"signals", signals},
                              {"turns", turns},
                              {"walk", phase.is_for_walking},
                              {"green", phase.green_s},
                              {"amber", phase.amber_s},
                              {"all_red", phase.all_red_s}});
  }
  return json;
}

}  // namespace bakewell
