#pragma once

#include <optional>
#include <vector>

#include "geometry/cells/cell_cost.h"
#include "geometry/cells/proxy.h"
#include "geometry/meshes/shape.h"
#include "kinds/cell/contents.h"
#include "world/world.h"

namespace bakewell {

/// All that one cell is made from.
struct CellRecipe {
  CellPlace place;
  CellSpec spec;
  Vec2 shift;
  Unkeyed<TerrainWindow> window;
  std::vector<Hash> blocks;  ///< Those of the carved terrain that the window comes into. They stand for it.
  bool meets_another_landscape = false;
  std::vector<Hash> pieces;
  double tunnel_roof_m = 0;  ///< The height of its top over its floor.
  std::vector<Box> holes;
  std::vector<PavingInCell> paving;
  std::vector<PropsInCell> props;
};

/// A box in glTF's axes, with the shift.
struct Extent {
  std::array<double, 3> low{infinity, infinity, infinity};
  std::array<double, 3> high{-infinity, -infinity, -infinity};

  bool empty() const { return low[0] > high[0]; }
  void add(const Extent& other);
};

/// What `world.json` and the next group need to know of a cell's or a group's proxy.
struct WrittenProxy {
  Hash file;
  Hash form;  ///< A `Proxy`.
  int64_t triangles = 0;
  int64_t standing_props = 0;
};

struct WrittenCell {
  Extent extent;
  Hash file;
  Hash collision;
  WrittenProxy proxy;
  int64_t file_bytes = 0;
  CellCost cost;
};

WrittenProxy store_proxy(StepContext& step, const CellPlace& place, Proxy proxy, const Viewing& viewing, Vec2 shift);

/// Nothing in a dry run that would have to compute it.
std::optional<WrittenCell> write_cell(Build& build, const CellRecipe& recipe);

}  // namespace bakewell
