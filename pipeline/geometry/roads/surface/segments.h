#pragma once

#include <string>
#include <vector>

#include "geometry/roads/network/patches.h"
#include "geometry/roads/surface/drape.h"
#include "geometry/roads/surface/patch.h"

namespace bakewell {

// Cuts a network into the self-contained plans that its pieces are built from.

/// The parts of a road outside every patch. They are cut at fixed stations too, so that an edit recarves only its own
/// tiles.
std::vector<Span> ribbon_spans(const Network& network, int road);

struct RibbonPlan {
  Segment segment;
  DrapeRun heights;
};

RibbonPlan plan_ribbon(const Network& network, const Span& span, const Elevations& elevations);

PatchPlan plan_patch(const Network& network, const Patch& patch, const EdgeSizes& sizes);

/// The stations of one segment of a patch that shape one of its pieces, counted from the start of their road.
struct ShapingStations {
  std::string road;
  int first = 0;
  int last = 0;
  std::vector<int> cuts;
};

/// Those that shape anything in an area, in the order of the patch.
std::vector<ShapingStations> stations_shaping(const Network& network, const Patch& patch, const Box& area);

DrapeRun plan_drape(const Network& network, const ShapingStations& stations, const Elevations& elevations);

}  // namespace bakewell
