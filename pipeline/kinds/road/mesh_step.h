#pragma once

#include <string>
#include <vector>

#include "geometry/traffic/signal_plan.h"
#include "kinds/road/surfaces.h"

namespace bakewell {

/// The GLB and JSON files of a road or a junction.
struct Meshed {
  std::vector<OutputFile> files;
  SurfaceFacts facts;
};

struct JunctionSummary {
  std::string name;
  Junction::Kind kind{};
  Vec3 position;  ///< At the height of its major road's centre.
  Names roads;    ///< The major one first.
  SignalPlan signals;
};

/// A long road's `surfaces` are its stretches, meshed already. A short one has none, and is meshed from the `recipe`.
Computed<Meshed> run_road_meshing(Build& build, const SettledRoad& settled, const SurfaceRecipe& recipe,
                                  const std::vector<StoredSurface>& surfaces, Vec3 pivot);
Computed<Meshed> run_junction_meshing(Build& build, const JunctionSummary& junction, const SurfaceRecipe& recipe,
                                      Vec3 pivot);

}  // namespace bakewell
