#include "kinds/road/settling/plan_units.h"

#include <algorithm>

#include "core/cell_text.h"
#include "geometry/roads/network/fitting.h"
#include "geometry/roads/plan/draw.h"
#include "geometry/roads/plan/frames.h"
#include "geometry/roads/plan/holes.h"
#include "geometry/roads/plan/joins.h"
#include "geometry/roads/plan/snapping.h"
#include "geometry/roads/profile/climbs.h"
#include "kinds/road/customs.h"
#include "kinds/road/locks.h"

namespace bakewell {
namespace {

GroundSurvey survey_source_ground(StepContext& step, const RoadPlan& plan, const RoadDesign& design,
                                  const RoadLimits& limits) {
  RecordedGround ground(step, Stage::source);
  return survey_ground(plan, design, limits, ground);
}

constexpr Step align_step({"align", 6}, survey_source_ground);

void put_planned(RoadView& view, const PlanIndexes& indexes, Road road) {
  const std::string name = road.name;
  for (const auto& [cell, squares] : coverage_of(road))
    view.round.put(indexes.coverage, cell_text(cell), {name, squares});
  view.put(indexes.roads, name, std::move(road));
}

/// The roads in some coverage, in the order of their names, and which of them is the one named.
std::pair<std::vector<Road>, int> gather_planned(RoadView& view, const PlanIndexes& indexes, const std::string& name,
                                                 const Coverage& coverage) {
  const Names names = view.roads_in(indexes.coverage, coverage);
  std::vector<Road> roads;
  roads.reserve(names.size());
  for (const std::string& other : names) roads.push_back(view.get(indexes.roads, other));
  return {std::move(roads), static_cast<int>(std::find(names.begin(), names.end(), name) - names.begin())};
}

std::vector<Box> holes_of(const Refusal& refusal) {
  const auto* no_ground = std::get_if<refused::NoGround>(&refusal.cause);
  return no_ground != nullptr ? no_ground->holes : std::vector<Box>{};
}

/// So that the next round can cut the road at them.
Refusal with_holes(Refusal refusal, const Terrain& terrain, const Road& road) {
  auto* no_ground = std::get_if<refused::NoGround>(&refusal.cause);
  if (no_ground != nullptr && !terrain.holes_under(box_of(refusal.at)).empty())
    no_ground->holes = terrain.holes_under(bounds_of(road.plan.frames).grown(most_width_m));
  return refusal;
}

}  // namespace

void draw_road_unit(RoadView& view, const std::string& name) {
  // A road gets one more try after a hole in the ground, or after a tangle of surfaces.
  const Names refusals = view.round.causes_of_drops(name);
  const auto refused_once = refusals.size() == 1 ? std::optional(from_bytes<Refusal>(refusals[0])) : std::nullopt;
  const std::vector<Box> holes = refused_once ? holes_of(*refused_once) : std::vector<Box>{};
  const bool was_tangled = refused_once && std::holds_alternative<refused::JoinsAndPassesOver>(refused_once->cause);
  if (!refusals.empty() && holes.empty() && !was_tangled) return;
  Road road{name, view.round.need(specs_index, name)};
  road.spec.lock = view.build.graph.first(locks_index, name);
  const RoadLimits& limits = view.standards.road_limits;
  if (const auto refusal = check_points(road.spec, limits)) return view.refuse(name, *refusal);
  road.design = design_road(road.spec, view.standards, drives_on_right(view.build));
  road.design.stands_apart = was_tangled;
  road.plan = draw_road(road.spec, road.design.section, limits);
  if (!holes.empty()) {
    const auto cut_m = cut_at_holes(road, holes);
    if (!cut_m) return;
    road.spec.cut_m = *cut_m;
    road.plan = draw_road(road.spec, road.design.section, limits);
  }
  put_planned(view, drawn_roads, std::move(road));
}

void snap_road_unit(RoadView& view, const std::string& name) {
  const Coverage round_ends = coverage_of(snapping_areas(view.get(drawn_roads.roads, name)));
  auto [roads, own] = gather_planned(view, drawn_roads, name, round_ends);
  if (auto plan = snap_ends(roads, own, view.standards.road_limits)) roads[own].plan = std::move(*plan);
  put_planned(view, snapped_roads, std::move(roads[own]));
}

void join_road_unit(RoadView& view, const std::string& name) {
  auto [roads, own] = gather_planned(view, snapped_roads, name, coverage_of(view.get(snapped_roads.roads, name)));
  JoinedRoad joined = join_road(std::move(roads), own);
  put_planned(view, joined_roads, std::move(joined.road));
  view.put(intersections_index, name, std::move(joined.intersections));
}

void fit_road_unit(RoadView& view, const std::string& name) {
  RoadView joined(view.build, view.round, joined_roads.roads);
  const int number = joined.network.number_of(name);
  const Road& road = joined.network.road(number);
  auto frames = fit_road(joined.network, number, view.roads_in(joined_roads.coverage, coverage_of(road)));
  if (!frames) return view.round.put(fitted_roads_index, name, view.round.need(joined_roads.roads, name));
  Road fitted = road;
  fitted.plan.frames = std::move(*frames);
  view.put(fitted_roads_index, name, std::move(fitted));
}

void survey_ground_unit(RoadView& view, const std::string& name) {
  const Road& road = view.road(name);
  auto [survey, reads] =
      view.build.engine.run(road_id(name), align_step, road.plan, road.design, view.standards.road_limits);
  if (survey.refusal) return view.refuse(name, with_holes(*survey.refusal, view.build.world().terrain, road));
  view.put_by_part(tops_index, road, possible_tops(road.plan, road.design, survey.ground));
  view.put(ground_index, name, std::move(survey.ground));
  view.put(ground_reads_index, name, std::move(reads));
}

}  // namespace bakewell
