#pragma once

#include <vector>

#include "geometry/roads/plan/road.h"

// Questions about the line through a run of frames.

namespace bakewell {

/// The frame at that chainage. Beyond either end the line runs straight on.
Frame frame_at(const RoadFrames& frames, double chainage_m);

/// Of the centreline.
Box bounds_of(const RoadFrames& frames);

/// The number of the first frame that is at that chainage or beyond it, or else of the last.
size_t frame_from(const RoadFrames& frames, double chainage_m);

/// Between the heights of two frames. `heights` are for each frame.
double height_at(const RoadFrames& frames, const std::vector<double>& heights, double chainage_m);

/// The points, about half a metre apart, of a curve that leaves one place and reaches another on those headings.
/// The two places themselves are not among them.
std::vector<Vec2> curve_between(Vec2 from, Vec2 from_heading, Vec2 to, Vec2 to_heading);

/// The place on a centreline that is nearest to a point.
struct Foot {
  double chainage_m = 0;
  double distance_m = infinity;
};

Foot foot_on_chord(const RoadFrames& frames, int chord, Vec2 point);
/// Looks only at the chords that touch that range of chainage.
Foot nearest_foot(const RoadFrames& frames, Vec2 point, double from_m = -infinity, double to_m = infinity);

/// Metres to the right of the centreline, and metres along it, of a point whose foot is near that chainage.
Vec2 across_and_along(const RoadFrames& frames, Vec2 point, double near_m);

/// The mean curvature over a length of road that is centred there, in radians a metre; positive to the right.
double curvature_at(const RoadFrames& frames, double chainage_m, double over_m);

/// How far the rounding of a patch's outlines may move a point off its line.
inline constexpr double on_line_m = 0.003;

/// Whether a wall stands between two cross-sections, so that neither shapes the other.
bool are_walled_apart(const Frame& a, const Frame& b);

bool lies_on_frame(const Frame& frame, Vec2 point);

/// Whether the inner edge of a cross-section of that half width stalls or runs backwards between two frames.
bool folds(const Frame& from, const Frame& to, double half_width_m);

}  // namespace bakewell
