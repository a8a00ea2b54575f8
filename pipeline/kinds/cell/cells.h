#pragma once

#include <optional>

#include "assets/asset_kind.h"
#include "kinds/cell/cell_step.h"

namespace bakewell {

/// A cell or a group, as `world.json` and its own group list it.
struct ListedCell {
  CellPlace place;
  Extent extent;
  std::optional<WrittenProxy> proxy;  ///< Nothing if a check or a dry run has left it undone.
  // Only a cell has these.
  Hash file;
  Hash collision;
  int64_t triangles = 0;
  int64_t file_bytes = 0;
  int64_t props = 0;
};

inline constexpr Index<ListedCell> listed_cells_index{"listed cells"};
/// By the group's id.
inline constexpr Index<ListedCell> members_of_groups_index{"members of groups"};
/// The cells that lack a tile.
inline constexpr Index<AssetId> absent_cells_index{"absent cells"};

/// Puts it in those indexes, and adds its asset, which is held if one that it uses is. One that is made only for the
/// page is no asset.
void add_listed_cell(Build& build, Asset asset, const ListedCell& listed);

void follow_cells(Graph& graph);
/// Runs the stale units that each make a cell of what is published there.
void update_cells(Build& build, const Wanted& is_declared);

}  // namespace bakewell
