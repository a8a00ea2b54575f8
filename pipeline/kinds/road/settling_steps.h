#pragma once

#include <optional>
#include <string>
#include <vector>

#include "geometry/roads/profile/ground_survey.h"
#include "geometry/roads/profile/level_jobs.h"
#include "geometry/roads/surface/patch.h"
#include "geometry/roads/surface/piece.h"
#include "world/world.h"

// The cached parts of settling the roads, in the order in which they run.

namespace bakewell {

struct StoredPatch {
  std::string failure;
  std::vector<std::optional<StoredPiece>> pieces;
  std::vector<FootwayGap> footway_gaps;
  std::vector<std::vector<double>> centre_z;
};

struct StoredRibbon {
  StoredPiece piece;
  std::vector<double> centre_z;
};

Computed<GroundSurvey> run_alignment(Engine& engine, const Road& road, const RoadLimits& limits);
ProfileSolution run_levelling(Engine& engine, const LevelJob& job);
StoredPatch run_paving(Engine& engine, const AssetId& asset, const PatchPlan& plan);
std::vector<StoredRibbon> run_sweep(Engine& engine, const AssetId& road, const std::vector<Segment>& segments,
                                    double kerb_width_m);

}  // namespace bakewell
