#pragma once

#include <vector>

#include "geometry/roads/network.h"
#include "geometry/roads/patch.h"

// Cuts a levelled network into the self-contained plans that its pieces are built from.

namespace bakewell {

Strand strand_of(const Network& network, const std::vector<Level>& levels, const Span& span);

/// The spans of a patch, in the order of its plan's strands.
std::vector<Span> ranked_spans(const Network& network, int patch);
PatchPlan plan_patch(const Network& network, const std::vector<Level>& levels, int patch, double kerb_width_m);

/// The parts of a road outside every patch. They are cut at fixed stations too, so that an edit recarves only its own
/// tiles.
std::vector<Span> ribbon_spans(const Network& network, int road);

}  // namespace bakewell
