#pragma once

#include <functional>
#include <optional>

#include "geometry/roads/network/network.h"

namespace bakewell {

/// How much farther than its cross-section a junction's surface reaches: its corners and their footways lie outside.
inline constexpr double junction_reach_m = 2;

/// Cross-sections nearer than this are one surface, so that their slopes never overlap.
inline constexpr double contact_margin_m = 2 * edge_slope_m + 0.1;

/// Two stations, one of which passes over the other.
struct GradeSeparation {
  int upper = 0;
  int lower = 0;
  bool over_carriageway = false;
};

/// Nothing if the deck passes clear of the lower road in plan.
std::optional<GradeSeparation> separation_of(const Network& network, int upper, int lower);

/// Those in which a station of the span is the upper. The road must be laid out.
std::vector<GradeSeparation> separations_under(const Network& network, const Span& span);

/// The stations that could overlap a road's own once junctions have widened both, but for those just along it.
/// `near_roads` are sorted, and hold the road itself and all whose coverage meets its own.
Overlaps find_candidate_overlaps(const Network& network, int road, const Names& near_roads);

/// Those of the candidates that do overlap, where each station reaches that far to the side.
Overlaps overlaps_within_reach(const Network& network, int road, const Overlaps& candidates,
                               const std::function<double(int)>& reach_m);

/// The same, before junctions have widened any.
Overlaps overlaps_of_cross_sections(const Network& network, int road, const Overlaps& candidates);

}  // namespace bakewell
