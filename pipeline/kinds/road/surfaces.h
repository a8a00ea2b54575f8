#pragma once

#include <string>
#include <vector>

#include "assets/build.h"
#include "geometry/meshes/model.h"
#include "geometry/roads/surface/road_mesh.h"
#include "geometry/roads/surface/warps.h"
#include "world/world.h"

namespace bakewell {

/// Some pieces of one road or junction, and the paint that may fall on them.
struct RoadStretch {
  std::vector<StoredPiece> pieces;
  Marks marks;
};

/// All that the mesh of some pieces is made from, beside the carved ground.
struct SurfaceRecipe {
  std::vector<StoredPiece> pieces;
  Marks marks;
  std::vector<StoredPiece> tunnels;  ///< That come under or near them.
  double paint_lift_m = 0;
  RoadLimits limits;
};

/// What meshing finds out about a stretch.
struct SurfaceFacts {
  Clearance clearance;
  Warp warp;
  Defects daylight;
  std::vector<std::pair<Cell, Hash>> cells;
};

struct StoredSurface {
  Hash model;
  SurfaceFacts facts;
};

/// A long road in stretches of a few hundred metres, so that an edit meshes only its own. Nothing for a short one.
std::vector<RoadStretch> cut_long_road(const std::vector<StoredPiece>& pieces, const Marks& marks);

SurfaceRecipe recipe_of_surface(const World& world, const std::vector<StoredPiece>& pieces, const Marks& marks);

/// Adds the finished mesh of the recipe's pieces, which are loaded, to a model whose last node stands at `pivot`.
SurfaceFacts add_surface(StepContext& step, const SurfaceRecipe& recipe, const std::vector<Piece>& pieces, Vec3 pivot,
                         Model& model);
/// Meshes one stretch, as a step of its own.
Computed<StoredSurface> store_surface(Build& build, const AssetId& asset, const RoadStretch& stretch, Vec3 pivot);

/// As `add_surface`, from stretches that are meshed already.
SurfaceFacts add_stored_surfaces(const BlobStore& blobs, const std::vector<StoredSurface>& surfaces, Model& model);

}  // namespace bakewell
