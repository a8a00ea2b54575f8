#pragma once

#include <optional>
#include <vector>

#include "geometry/roads/plan/road.h"

namespace bakewell {

/// One line of paint along a road.
struct RoadLine {
  enum class Kind { centre, lane, edge };
  Kind kind = Kind::edge;
  double offset_m = 0;            ///< Of its middle.
  Dashes dashes;                  ///< With no gap if it is solid.
  std::optional<Hand> outermost;  ///< Of the lanes, if it bounds them all on that hand.

  /// Where it lies at a frame that may be flared.
  double offset_at_m(const Frame& frame, const CrossSection& section) const {
    return outermost ? section.from_edge_m(offset_m, frame.half_width_m)
                     : section.flared_m(offset_m, frame.half_width_m);
  }
};

/// The lines that a road carries, which follow from its strips.
struct LineSchedule {
  std::vector<RoadLine> lines;  ///< From left to right.
  Dashes warning;               ///< What a centre line turns into before a junction.
  int warning_marks = 0;
};

LineSchedule schedule_lines(const RoadDesign& design, const MarkingRules& rules);

}  // namespace bakewell
