#pragma once

#include <vector>

#include "core/box_index.h"
#include "geometry/roads/plan/frames.h"
#include "geometry/roads/surface/patch.h"

namespace bakewell {

/// Finds the segment of a patch whose carriageway a point is deepest inside, or nearest to.
class SegmentIndex {
 public:
  struct Hit {
    int segment = 0;
    double chainage_m = 0;
    double outside_m = infinity;  ///< Of the carriageway's edge; negative within it.
  };

  explicit SegmentIndex(const PatchPlan& plan) : plan_(plan) {
    for (int segment = 0; segment < count_of(plan.segments); ++segment) {
      const RoadFrames& frames = plan.segments[segment].segment.frames;
      for (int frame = 0; frame + 1 < count_of(frames); ++frame) {
        chords_.emplace_back(segment, frame);
        index_.add(box_of(frames[frame].at, frames[frame + 1].at).grown(frames[frame].outer_m() + margin_m));
      }
    }
  }

  Hit nearest(Vec2 point) const {
    Hit best;
    // A point is in one cell, whose items come in order.
    index_.for_each_overlapping(box_of(point), [&](int item) {
      const auto [segment, frame] = chords_[item];
      const RoadFrames& frames = plan_.segments[segment].segment.frames;
      const Foot foot = foot_on_chord(frames, frame, point);
      const double outside_m = foot.distance_m - frames[frame].half_width_m;
      if (outside_m >= best.outside_m) return;
      const bool is_walled = frames[frame].is_walled(frames[frame].hand_towards(point));
      const double detour_m = is_walled && frame_at(frames, foot.chainage_m).has_wall_before(point) ? margin_m : 0;
      if (outside_m + detour_m < best.outside_m) best = {segment, foot.chainage_m, outside_m + detour_m};
    });
    return best;
  }

  /// The junction that claims that place, or else the segment's own road.
  int owner_of(const Hit& hit) const {
    const PatchSegment& segment = plan_.segments[hit.segment];
    for (const PatchClaim& claim : segment.claims) {
      if (hit.chainage_m >= claim.from_m && hit.chainage_m <= claim.to_m) return claim.owner;
    }
    return segment.owner;
  }

 private:
  // No rounded corner lies farther than this outside a cross-section.
  static constexpr double margin_m = 7;

  const PatchPlan& plan_;
  std::vector<std::pair<int, int>> chords_;
  BoxIndex index_{8};
};

}  // namespace bakewell
