#pragma once

#include "kinds/cell/cells.h"
#include "kinds/cell/facts.h"

namespace bakewell {

// Neither does anything unless the build is for the page.

/// The files of a cell or a group, and from how far each is shown.
void exhibit_cell(Build& build, const ListedCell& listed, const std::vector<PropsInCell>& props);

/// For the heat maps.
void exhibit_load(Build& build, const AssetId& cell, const CellLoad& load);

}  // namespace bakewell
