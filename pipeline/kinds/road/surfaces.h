#pragma once

#include <string>
#include <vector>

#include "assets/build.h"
#include "geometry/meshes/model.h"
#include "geometry/roads/road_mesh.h"
#include "world/world.h"

namespace bakewell {

/// Some pieces of one road or junction, and the paint that may fall on them.
struct RoadStretch {
  std::vector<StoredPiece> pieces;
  Marks marks;
};

/// What meshing finds out about a stretch.
struct SurfaceFacts {
  Clearance clearance;
  std::vector<std::pair<Cell, Hash>> cells;
};

struct StoredSurface {
  Hash model;
  SurfaceFacts facts;
};

/// A long road in stretches of a few hundred metres, so that an edit meshes only its own. Nothing for a short one.
std::vector<RoadStretch> cut_long_road(const std::vector<StoredPiece>& pieces, const Marks& marks);

/// Adds the finished mesh of some pieces to a model whose last node stands at `pivot`.
SurfaceFacts add_surface(Build& build, const std::vector<Piece>& pieces, const std::vector<StoredPiece>& tunnels,
                         const Marks& marks, Vec3 pivot, Model& model, StepContext& step);

/// Meshes one stretch, as a step of its own.
Computed<StoredSurface> store_surface(Build& build, const AssetId& asset, const RoadStretch& stretch, Vec3 pivot);

/// As `add_surface`, from stretches that are meshed already.
SurfaceFacts add_stored_surfaces(const Build& build, const std::vector<StoredSurface>& surfaces, Model& model);

}  // namespace bakewell
