#include "kinds/road/judging.h"

#include <fmt/format.h>

#include <algorithm>

#include "geometry/roads/network/controls.h"
#include "kinds/road/customs.h"
#include "kinds/road/locks.h"
#include "kinds/road/refusal_wording.h"
#include "kinds/road/settling/view.h"
#include "kinds/road/sources.h"
#include "kinds/road/splits.h"

namespace bakewell {
namespace {

constexpr UnitKind refused_road_unit{"refused road", true};
constexpr UnitKind road_facts_unit{"road facts", true};
constexpr Index<std::string> refused_names_index{"names of refused roads"};
constexpr Index<std::string> cut_names_index{"names of cut roads"};

void report_any_cut(Build& build, const Road& road) {
  if (!road.spec.is_cut()) return;
  const auto [start_m, end_m] = road.spec.cut_m;
  const Frame& end = end_m > start_m ? road.plan.frames.back() : road.plan.frames.front();
  build.diagnostics.validate(declared_road(build, road.name).subject,
                             RoadCut{end.at, start_m + end_m, road.plan.length_m()});
  build.graph.put(cut_names_index, "", road.name);
}

/// Nothing unless a lock may be the cause: its own, or that of a road which it meets.
std::optional<std::string> remedy_for_lock(Build& build, const std::string& name, RoadRefusal::Kind kind,
                                           const std::vector<NamedIntersection>& intersections) {
  using enum RoadRefusal::Kind;
  if (kind == no_ground || kind == degenerate) return std::nullopt;
  if (build.graph.has(locks_index, name))
    return "Its lock pins it. Undo the edit, or run `bakewell lock --remove " + name + "`.";
  for (const NamedIntersection& met : intersections) {
    const std::string& other = met.first.road == name ? met.second.road : met.first.road;
    if (kind == junction && met.is_at_grade() && build.graph.has(locks_index, other))
      return fmt::format(
          "The lock of road/{0} pins that road. Bring the ground or this road's pins nearer to its height, or run "
          "`bakewell lock --remove {0}`.",
          other);
  }
  return std::nullopt;
}

void report_refusal(Build& build, const std::string& name) {
  const std::vector<Drop> drops = build.graph.entries(drops_index, name);
  if (drops.empty()) return;
  if (const auto settled = build.world().find_road(name)) return report_any_cut(build, *settled->road);
  Asset asset = declared_road(build, name);
  RoadRefusal refusal = in_words(from_bytes<Refusal>(std::min_element(drops.begin(), drops.end())->cause));
  Round as_drawn = Round::first(build.graph);
  const auto drawn_intersections = [&](const std::string& road) {
    const auto kept = as_drawn.find(intersections_index, road);
    return kept ? build.engine.values()[*kept] : std::vector<NamedIntersection>{};
  };
  if (const auto remedy = remedy_for_lock(build, name, refusal.kind, drawn_intersections(name)))
    refusal.remedy = *remedy;
  build.diagnostics.validate(asset.subject, refusal);
  if (const auto split = find_split(build.world(), name, drawn_intersections))
    build.diagnostics.validate(asset.subject, *split);
  build.graph.put(refused_names_index, "", name);
  build.add(std::move(asset));
}

RoadFacts facts_of_road(RoadView& view, const SettledRoad& settled) {
  const Network& network = view.network;
  const RoadLimits& limits = view.standards.road_limits;
  const Road& road = *settled.road;
  const int number = network.number_of(road.name);
  ProfileReader profiles(view);
  RoadFacts facts{road.design, road.plan, *settled.centre_z, {}, limits.headroom_m};
  facts.speed_unit = speed_unit_of(view.build);
  facts.roof = lowest_roof(network, number, profiles.elevations(), view.get(ground_index, road.name), limits);
  facts.acceleration = worst_acceleration(
      network,
      [&](int other) -> const std::vector<double>& {
        return other == number ? *settled.centre_z
                               : *view.build.world().find_road(network.road(other).name).value().centre_z;
      },
      number);
  for (const Headroom& headroom : measure_headroom(network, number, profiles.elevations(), limits))
    facts.overpasses.push_back({road_id(network.road(headroom.lower_road).name), headroom.at, headroom.clear_m});
  return facts;
}

void validate_road(Build& build, const std::string& name) {
  const auto settled = build.world().find_road(name);
  if (!settled) return;
  Round round = Round::last(build.graph);
  RoadView view(build, round);
  const Subject subject = declared_road(build, name).subject;
  const int number = view.network.number_of(name);
  build.diagnostics.validate(subject, facts_of_road(view, *settled));
  for (const WrongWay& wrong : find_wrong_ways(view.network, number)) build.diagnostics.validate(subject, wrong);
  for (const NearMiss& miss : find_near_misses(view.network, number)) build.diagnostics.validate(subject, miss);
  for (const StrayCrossing& stray : view.network.layout(number).stray_crossings)
    build.diagnostics.validate(subject, stray);
  for (const Sign& sign : stray_signs(view.network, number)) build.diagnostics.validate(subject, StraySign{sign});
  for (const Network::Arm& arm : view.network.arms(number)) {
    if (arm.junction->kind != Junction::Kind::level_crossing) continue;
    const std::vector<Sign> signs = signs_at(view.network, arm.span);
    const auto signal =
        std::find_if(signs.begin(), signs.end(), [](const Sign& sign) { return sign.control == Control::signal; });
    if (signal != signs.end()) build.diagnostics.validate(subject, StraySign{*signal, true});
  }
  for (const MappedJunction& lost : lost_junctions(mapped_junctions_of(build, name), *settled->intersections)) {
    // One that is refused has a finding of its own.
    if (build.world().find_road(lost.other))
      build.diagnostics.validate(subject, LostJunction{road_id(lost.other), lost.at});
  }
}

}  // namespace

void follow_roads_to_judge(Graph& graph) {
  graph.follow(drops_index, refused_road_unit);
  graph.follow(settled_roads_index, road_facts_unit);
}

void judge_roads(Build& build) {
  build.update(refused_road_unit, "Checking roads", [&](const std::string& name) { report_refusal(build, name); });
  build.update(road_facts_unit, "Checking roads", [&](const std::string& name) { validate_road(build, name); });
}

Names names_of_refused_roads(const Build& build) {
  Names names = build.graph.entries(refused_names_index);
  std::sort(names.begin(), names.end());
  return names;
}

bool is_any_road_cut(const Build& build) { return build.graph.has(cut_names_index, ""); }

std::vector<Road> refused_roads(Build& build) {
  Round as_drawn = Round::first(build.graph);
  std::vector<Road> roads;
  for (const std::string& name : names_of_refused_roads(build)) {
    const auto drawn = as_drawn.find(drawn_roads.roads, name);
    roads.push_back(drawn ? build.engine.values()[*drawn] : Road{name, as_drawn.need(specs_index, name)});
  }
  return roads;
}

}  // namespace bakewell
