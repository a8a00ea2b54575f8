#pragma once

#include <vector>

#include "core/box_index.h"
#include "geometry/roads/patch.h"
#include "geometry/roads/ribs.h"

namespace bakewell {

/// Finds the strand of a patch whose carriageway a point is deepest inside, or nearest to.
class StrandIndex {
 public:
  struct Hit {
    int strand = 0;
    double chainage_m = 0;
    double outside_m = infinity;  ///< Of the carriageway's edge; negative within it.
  };

  explicit StrandIndex(const PatchPlan& plan) : plan_(plan) {
    for (int strand = 0; strand < count_of(plan.strands); ++strand) {
      const Ribs& ribs = plan.strands[strand].strand.ribs;
      for (int rib = 0; rib + 1 < count_of(ribs); ++rib) {
        segments_.emplace_back(strand, rib);
        index_.add(box_of(ribs[rib].at, ribs[rib + 1].at).grown(ribs[rib].outer_m() + margin_m));
      }
    }
  }

  Hit nearest(Vec2 point) const {
    Hit best;
    // A point is in one cell, whose items come in order.
    index_.for_each_overlapping(box_of(point), [&](int item) {
      const auto [strand, rib] = segments_[item];
      const Ribs& ribs = plan_.strands[strand].strand.ribs;
      const Foot foot = foot_on_segment(ribs, rib, point);
      if (foot.distance_m - ribs[rib].half_width_m < best.outside_m)
        best = {strand, foot.chainage_m, foot.distance_m - ribs[rib].half_width_m};
    });
    return best;
  }

  /// The junction that claims that place, or else the strand's own road.
  int owner_of(const Hit& hit) const {
    const PatchStrand& strand = plan_.strands[hit.strand];
    for (const PatchClaim& claim : strand.claims) {
      if (hit.chainage_m >= claim.from_m && hit.chainage_m <= claim.to_m) return claim.owner;
    }
    return strand.owner;
  }

 private:
  // No rounded corner lies farther than this outside a profile.
  static constexpr double margin_m = 7;

  const PatchPlan& plan_;
  std::vector<std::pair<int, int>> segments_;
  BoxIndex index_{8};
};

}  // namespace bakewell
