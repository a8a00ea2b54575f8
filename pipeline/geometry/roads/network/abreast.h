#pragma once

#include <array>
#include <optional>
#include <vector>

#include "geometry/roads/network/network.h"

namespace bakewell {

/// The place on another road that lies beside a frame, and runs nearly the same way or the opposite.
struct Abreast {
  int station = 0;  ///< The nearest.
  Frame frame;
  double gap_m = 0;       ///< Between the centrelines.
  Hand hand = left_hand;  ///< The other road's, that faces back.
};

/// The nearest on each hand.
using Flanks = std::array<std::optional<Abreast>, 2>;

/// For each frame of a road, within `margin_m` of its outline. A tunnel lies beside no road in the open.
std::vector<Flanks> find_flanks(const Network& network, int road, const Names& near_roads, double margin_m);

}  // namespace bakewell
