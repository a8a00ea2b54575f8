#include "kinds/road/settling_steps.h"

#include "geometry/planar/polygons.h"
#include "geometry/roads/surface/dropped_kerbs.h"

namespace bakewell {
namespace {

constexpr int level_version = 6;

GroundSurvey align_on_source(StepContext& step, const RoadPlan& plan, const RoadDesign& design,
                             const RoadLimits& limits) {
  RecordedGround ground(step, Stage::source);
  return survey_ground(plan, design, limits, ground);
}

ProfileSolution solve_profile_step(StepContext& /*step*/, const ProfileProblem& problem) {
  return solve_profile(problem);
}

StoredPatch store_patch(StepContext& step, const PatchPlan& plan) {
  try {
    PatchSurface surface = build_patch(plan);
    StoredPatch stored{.footway_gaps = surface.footway_gaps, .centre_z = std::move(surface.centre_z)};
    for (const Piece& piece : surface.pieces)
      stored.pieces.push_back(piece.faces.empty() ? std::nullopt : std::optional(store_piece(piece, step)));
    return stored;
  } catch (const GeometryError& error) {
    return {error.what()};
  }
}

std::vector<StoredRibbon> store_ribbons(StepContext& step, const std::vector<Segment>& segments, double kerb_width_m) {
  std::vector<StoredRibbon> ribbons;
  for (const Segment& segment : segments) {
    Piece piece = sweep_ribbon(segment, kerb_width_m);
    StoredRibbon& ribbon = ribbons.emplace_back();
    for (const PieceVertex& vertex : piece.vertices) {
      if (vertex.uv.x == 0) ribbon.centre_z.push_back(vertex.point.at.z);
    }
    drop_kerbs(piece, segment);
    ribbon.piece = store_piece(piece, step);
  }
  return ribbons;
}

constexpr Step align_step({"align", 3}, align_on_source);
constexpr Step pave_step({"pave", 5}, store_patch);
constexpr Step sweep_step({"sweep", 4}, store_ribbons);

}  // namespace

Computed<GroundSurvey> run_alignment(Engine& engine, const Road& road, const RoadLimits& limits) {
  return engine.run(road_id(road.name), align_step, road.plan, road.design, limits);
}

ProfileSolution run_levelling(Engine& engine, const LevelJob& job) {
  return engine.run(job.asset, Step({job.step, level_version}, solve_profile_step), job.problem).value;
}

StoredPatch run_paving(Engine& engine, const AssetId& asset, const PatchPlan& plan) {
  return engine.run(asset, pave_step, plan).value;
}

std::vector<StoredRibbon> run_sweep(Engine& engine, const AssetId& road, const std::vector<Segment>& segments,
                                    double kerb_width_m) {
  return engine.run(road, sweep_step, segments, kerb_width_m).value;
}

}  // namespace bakewell
