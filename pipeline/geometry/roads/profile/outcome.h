#pragma once

#include <map>
#include <vector>

#include "core/box_index.h"
#include "geometry/roads/network/network.h"

namespace bakewell {

/// A station at which a solve had to leave something wrong, because the heights round it were held.
struct Trouble {
  int station = 0;
  bool breaks_a_limit = false;  ///< Otherwise the ride is rough.
};

/// What one kind of solve settles.
struct ProfileOutcome {
  std::map<int, Elevation> elevations;  ///< By station.
  std::vector<Trouble> troubles;        ///< For a refit.
  Refusals refusals;                    ///< If there are any, the rest is void.
};

/// Cells of one colour never touch, even at a corner, so they can be solved at the same time.
inline constexpr int colour_count = 4;

inline int colour_of(Cell cell) { return static_cast<int>(cell.x % 2 != 0) + 2 * static_cast<int>(cell.y % 2 != 0); }

}  // namespace bakewell
