#pragma once

#include <cmath>
#include <map>
#include <utility>

#include "formats/map_messages.h"

namespace bakewell {

/// Counts where rasters give the same ground a height.
class OverlapTally {
 public:
  /// `cell_m` is the coarser one's, or 0 for two on one grid. `locate` gives the place in the world.
  template <class Locate>
  void add(int under, int over, double difference_m, double cell_m, const Locate& locate) {
    // Sound surveys differ by their trees and roofs, and by what a coarse cell smooths away.
    constexpr double least_disagreement_m = 2;
    constexpr double share_of_cell = 0.25;
    SurveyOverlap& overlap = by_pair_.try_emplace({under, over}, SurveyOverlap{under, over}).first->second;
    ++overlap.samples;
    overlap.tolerance_m = least_disagreement_m + share_of_cell * cell_m;
    if (std::abs(difference_m) <= overlap.tolerance_m) return;
    if (overlap.disagreements++ == 0) overlap.at = locate();
    overlap.sum_of_disagreements_m += std::abs(difference_m);
  }

  std::vector<SurveyOverlap> overlaps() const {
    std::vector<SurveyOverlap> all;
    all.reserve(by_pair_.size());
    for (const auto& [pair, overlap] : by_pair_) all.push_back(overlap);
    return all;
  }

 private:
  std::map<std::pair<int, int>, SurveyOverlap> by_pair_;
};

}  // namespace bakewell
