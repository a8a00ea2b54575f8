#pragma once

#include <vector>

#include "geometry/structures/form.h"

namespace bakewell {

/// The rails and sleepers of a railway. `around` is the paving that it runs over. Where that is a road's, there are no
/// sleepers, and the rails sink until a wheel can cross them.
std::vector<Wall> lay_track(const RoadFrames& frames, const std::vector<double>& centre_z,
                            const std::vector<Piece>& around, const TrackRules& rules);

}  // namespace bakewell
