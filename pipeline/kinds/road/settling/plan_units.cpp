#include "kinds/road/settling/plan_units.h"

#include <algorithm>

#include "core/cell_text.h"
#include "geometry/roads/plan/draw.h"
#include "geometry/roads/plan/joins.h"
#include "geometry/roads/plan/snapping.h"
#include "geometry/roads/profile/climbs.h"

namespace bakewell {
namespace {

GroundSurvey survey_source_ground(StepContext& step, const RoadPlan& plan, const RoadDesign& design,
                                  const RoadLimits& limits) {
  RecordedGround ground(step, Stage::source);
  return survey_ground(plan, design, limits, ground);
}

constexpr Step align_step({"align", 3}, survey_source_ground);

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

}  // namespace

void draw_road_unit(RoadView& view, const std::string& name) {
  if (view.round.is_dropped(name)) return;
  Road road{name, view.round.need(specs_index, name)};
  const RoadLimits& limits = view.standards.road_limits;
  if (const auto refusal = check_points(road.spec, limits)) return view.refuse(name, *refusal);
  road.design = design_road(road.spec, view.standards);
  road.plan = draw_road(road.spec, road.design.section, limits);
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

void survey_ground_unit(RoadView& view, const std::string& name) {
  const Road& road = view.road(name);
  auto [survey, reads] =
      view.build.engine.run(road_id(name), align_step, road.plan, road.design, view.standards.road_limits);
  if (survey.refusal) return view.refuse(name, *survey.refusal);
  view.put_by_part(tops_index, road, possible_tops(road.plan, road.design, survey.ground));
  view.put(ground_index, name, std::move(survey.ground));
  view.put(ground_reads_index, name, std::move(reads));
}

}  // namespace bakewell
