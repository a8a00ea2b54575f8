#include "kinds/road/settling/stages.h"

#include <algorithm>
#include <array>

#include "kinds/road/settling/layout_units.h"
#include "kinds/road/settling/paving_unit.h"
#include "kinds/road/settling/plan_units.h"
#include "kinds/road/settling/profile_units.h"
#include "kinds/road/settling/surface_units.h"

namespace bakewell {
namespace {

/// One kind of unit. Each key of its index has one.
struct RoadStage {
  UnitKind kind;
  Index<RoundEntry> followed;
  void (*work)(RoadView&, const std::string& key);
  const char* phase;
  bool is_layered = false;  ///< Its keys are run layer by layer.
};

constexpr int most_layers = 16;

constexpr std::array<RoadStage, 15> stages_of_a_round{{
    {{"road line"}, specs_index.timed, draw_road_unit, "Drawing roads"},
    {{"road ends"}, drawn_roads.roads.timed, snap_road_unit, "Joining roads"},
    {{"road intersections"}, snapped_roads.roads.timed, join_road_unit, "Joining roads"},
    {{"road fit"}, joined_roads.roads.timed, fit_road_unit, "Joining roads"},
    {{"road ground"}, fitted_roads_index.timed, survey_ground_unit, "Aligning roads"},
    {{"road neighbours"}, intersections_index.timed, find_neighbours_unit, "Laying out roads"},
    {{"road junctions"}, neighbourhoods_index.timed, make_junctions_unit, "Laying out roads"},
    {{"road layout"}, to_lay_out_index.timed, lay_out_road_unit, "Laying out roads"},
    {{"bridge tangles"}, to_untangle_index.timed, untangle_bridge_unit, "Laying out roads"},
    {{"climbs"}, tops_index.timed, judge_climbs_unit, "Levelling roads", true},
    {{"cluster profile"}, part_stations_index.timed, solve_clusters_unit, "Levelling roads", true},
    {{"road profile"}, ground_index.timed, solve_open_road_unit, "Levelling roads"},
    {{"refit"}, troubles_index.timed, refit_unit, "Levelling roads", true},
    {{"road headroom"}, to_judge_headroom_index.timed, judge_headroom_unit, "Levelling roads"},
    {{"road patches"}, layouts_index.timed, pave_patches_unit, "Paving junctions"},
}};

constexpr std::array<RoadStage, 2> stages_after_rounds{{
    {{"road surface"}, to_surface_index.timed, make_surface_unit, "Sweeping roads"},
    {{"road paint"}, to_paint_index.timed, paint_road_unit, "Painting roads"},
}};

void run_in_round(Build& build, const RoadStage& stage, Round& round, const std::string& key) {
  if (!round.has(stage.followed, key)) return;
  RoadView view(build, round);
  stage.work(view, key);
}

/// Returns false if no unit is stale.
bool run_earliest_stale_batch(Build& build) {
  for (int number = 0; number < count_of(stages_of_a_round); ++number) {
    const RoadStage& stage = stages_of_a_round[number];
    Names keys = build.graph.stale_keys(stage.kind);
    if (keys.empty()) continue;
    const int layer = stage.is_layered ? layer_of_key(keys.front()) : 0;
    if (stage.is_layered) std::erase_if(keys, [&](const std::string& key) { return layer_of_key(key) != layer; });
    build.run_batch(stage.kind, stage.phase, keys, [&](const std::string& key) {
      Round::run_all(build.graph, number * most_layers + layer,
                     [&](Round& round) { run_in_round(build, stage, round, key); });
    });
    return true;
  }
  return false;
}

}  // namespace

void follow_settling_indexes(Graph& graph) {
  for (const RoadStage& stage : stages_of_a_round) graph.follow(stage.followed, stage.kind);
  for (const RoadStage& stage : stages_after_rounds) graph.follow(stage.followed, stage.kind);
}

void settle_roads(Build& build) {
  // A refusal makes the first stage stale again, for the road's next round.
  while (run_earliest_stale_batch(build)) {
  }
}

void surface_roads(Build& build) {
  for (const RoadStage& stage : stages_after_rounds) {
    build.update(stage.kind, stage.phase, [&](const std::string& key) {
      Round round = Round::last(build.graph);
      run_in_round(build, stage, round, key);
    });
  }
}

}  // namespace bakewell
