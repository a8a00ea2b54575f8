#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "core/box_index.h"
#include "geometry/roads/plan/intersections.h"

namespace bakewell {

/// A rounded corner leaves its node, and a road lands on another's edge.
inline constexpr double node_reach_m = 12;

/// Whether their map joins two roads near a place. Nothing if it does not say.
std::optional<bool> share_a_node(const Road& a, const Road& b, Vec2 near);

/// Whether both are on the ground, or are bridges or tunnels of one layer.
bool are_level(const Road& a, const Road& b);

struct End {
  Touch touch;
  Vec2 at;
  Vec2 outward;
  int side = 0;  ///< 0 at the start.
};

struct Landing {
  Touch touch;
  Vec2 at;
  double distance_m = 0;
  bool at_end = false;
};

/// Finds what the ends and the chords of roads come near.
class RoadIndex {
 public:
  explicit RoadIndex(const std::vector<Road>& roads);

  const std::vector<End>& ends() const { return ends_; }
  /// The other ends that touch this one.
  std::vector<int> partners(int end) const;
  /// The nearest place on each road whose platform an end is on, the nearest first.
  std::vector<Landing> landings(const End& end) const;

  /// Calls `visit` with the place on each road that a chord crosses, and the share of the chord.
  template <class Visit>
  void for_each_crossing(Vec2 from, Vec2 to, const Visit& visit) const {
    for_each_chord(box_of(from, to), [&](int road, int frame) {
      const Frame& a = roads_[road].plan.frames[frame];
      const Frame& b = roads_[road].plan.frames[frame + 1];
      const SegmentCrossing crossing = cross_segments(from, to, a.at, b.at);
      if (crossing.found)
        visit(Touch{road, mix(a.chainage_m, b.chainage_m, crossing.second_share)}, crossing.first_share);
    });
  }

  double from_end_m(Touch touch) const {
    return std::min(touch.chainage_m, roads_[touch.road].plan.length_m() - touch.chainage_m);
  }

 private:
  /// Some chords of one road, which are indexed as one.
  struct Run {
    int road = 0;
    int first_frame = 0;
    int last_frame = 0;
  };

  /// In order, each by its road and its first frame.
  template <class Visit>
  void for_each_chord(const Box& within, const Visit& visit) const {
    for (const int item : boxes_.overlapping(within)) {
      const Run& run = runs_[item];
      const RoadFrames& frames = roads_[run.road].plan.frames;
      for (int frame = run.first_frame; frame < run.last_frame; ++frame) {
        if (box_of(frames[frame].at, frames[frame + 1].at).overlaps(within)) visit(run.road, frame);
      }
    }
  }

  const std::vector<Road>& roads_;
  std::vector<Run> runs_;
  BoxIndex boxes_{32};
  std::vector<End> ends_;
  BoxIndex end_boxes_{16};
  double widest_m_ = 0;
};

}  // namespace bakewell
