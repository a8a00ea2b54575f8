#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/ids.h"
#include "kinds/cell/facts.h"
#include "report/page.h"

namespace bakewell {

struct HeatedCell {
  AssetId id;
  CellLoad facts;
  std::array<std::optional<int64_t>, 3> budgets;  ///< Of its triangles, draws and bytes.
};

/// A map for each of those three.
void add_heat_maps(const std::vector<HeatedCell>& cells, Page& page);

}  // namespace bakewell
