#pragma once

#include <string>
#include <vector>

#include "assets/build.h"
#include "geometry/cells/cell_layout.h"
#include "geometry/cells/far_mesh.h"
#include "geometry/exports/road_cells.h"
#include "geometry/meshes/model.h"
#include "kinds/cell/spec.h"
#include "world/terrain.h"

// What roads and placements hand to the cells that they lie in.

namespace bakewell {

/// One cell, or one group of them.
struct CellPlace {
  std::string landscape;
  CellLayout cells;
  Cell at;
  int span = 1;  ///< How many cells lie along its side.

  CellLayout layout() const { return cells.in_groups(span); }
  Box bounds() const { return layout().bounds(at); }
  Vec3 pivot() const { return layout().pivot(at); }
  /// Of its proxy.
  Detail detail(const Viewing& viewing) const { return viewing.group(span, cells.cell_m()); }
  CellPlace group() const { return {landscape, cells, {at.x / group_fan, at.y / group_fan}, span * group_fan}; }
  /// Whether it is in a group. The largest groups are few enough to be drawn all at once.
  bool has_group() const;

  AssetId id() const;
  /// For its nodes.
  std::string name() const;
  /// Of its files, from the output folder, less their endings.
  std::string path() const;
};

/// On the first landscape that has the place, or else the nearest. There must be a landscape.
CellPlace cell_under(const Terrain& terrain, const CellSpec& spec, Vec2 place);

/// For each level of a road or a structure after the first. One between these two would save next to nothing.
inline constexpr std::array paving_leeways{level_leeways.front(), level_leeways.back()};
/// From how far each level strays by under a pixel.
std::vector<double> paving_distances_m();

/// Some of a road, a junction or a structure.
struct PavingForm {
  Vec3 pivot;
  Model levels;
  BareMesh collision;
  FarMesh far;  ///< Empty for what lies on the ground.
};

struct PavingInCell {
  AssetId owner;
  bool is_structure = false;
  Hash form;

  friend auto operator<=>(const PavingInCell&, const PavingInCell&) = default;
};

/// A mesh as its props need it.
struct PropForm {
  Model levels;  ///< At rest, with the paths of its images from the output folder.
  BareMesh collision;
  FarMesh far;
  std::vector<double> distances_m;  ///< From which each level is shown.
  std::map<std::string, int64_t> texture_bytes;
};

struct Prop {
  Vec3 at;
  double heading_deg = 0;
  bool is_on_terrain = false;  ///< That of its cell's own landscape.
};

/// Those of one placement.
struct PropsInCell {
  AssetId owner;
  std::string mesh;
  std::optional<Hash> form;  ///< Nothing where a dry run has not made it.
  bool collides = true;
  std::vector<Prop> props;
};

struct PropMesh {
  AssetId placement;
  std::string mesh;
  std::vector<double> distances_m;
};

// By the cell's id.
inline constexpr Index<PavingInCell> paving_in_cells_index{"paving in cells"};
inline constexpr Index<Kept<PropsInCell>> props_in_cells_index{"props in cells"};

inline constexpr Index<PropMesh> prop_meshes_index{"meshes of props"};

}  // namespace bakewell
