#pragma once

#include <vector>

#include "geometry/roads/network/network.h"
#include "geometry/roads/surface/patch.h"

// Cuts a network and its elevations into the self-contained plans that its pieces are built from.

namespace bakewell {

Segment segment_of(const Network& network, const std::vector<Elevation>& elevations, const Span& span);

/// The spans of a patch, in the order of its plan's segments.
std::vector<Span> ranked_spans(const Network& network, int patch);
PatchPlan plan_patch(const Network& network, const std::vector<Elevation>& elevations, int patch, double kerb_width_m);

/// The parts of a road outside every patch. They are cut at fixed stations too, so that an edit recarves only its own
/// tiles.
std::vector<Span> ribbon_spans(const Network& network, int road);

}  // namespace bakewell
