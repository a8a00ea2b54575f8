#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <vector>

#include "formats/map_messages.h"

namespace bakewell {

/// Counts where rasters give the same ground a height, and where they meet.
class OverlapTally {
 public:
  /// `cell_m` is the coarser one's, or 0 for two on one grid. `locate` gives the place in the world.
  template <class Locate>
  void add(int under, int over, double difference_m, double cell_m, const Locate& locate) {
    count({.under = under, .over = over}, difference_m, cell_m, locate);
  }

  /// `step_m` is what the slopes on either side do not account for.
  template <class Locate>
  void add_seam(int one, int other, double step_m, double cell_m, const Locate& locate) {
    count({.under = std::min(one, other), .over = std::max(one, other), .is_seam = true}, step_m, cell_m, locate);
  }

  std::vector<SurveyOverlap> overlaps() const {
    std::vector<SurveyOverlap> all;
    all.reserve(by_pair_.size());
    for (const auto& [pair, overlap] : by_pair_) all.push_back(overlap);
    return all;
  }

 private:
  template <class Locate>
  void count(const SurveyOverlap& pair, double difference_m, double cell_m, const Locate& locate) {
    // Sound surveys differ by their trees and roofs, and by what a coarse cell smooths away.
    constexpr double least_disagreement_m = 2;
    constexpr double share_of_cell = 0.25;
    SurveyOverlap& overlap = by_pair_.try_emplace({pair.under, pair.over, pair.is_seam}, pair).first->second;
    ++overlap.samples;
    overlap.tolerance_m = least_disagreement_m + share_of_cell * cell_m;
    if (std::abs(difference_m) <= overlap.tolerance_m) return;
    if (overlap.disagreements++ == 0) overlap.at = locate();
    overlap.sum_of_disagreements_m += std::abs(difference_m);
  }

  std::map<std::tuple<int, int, bool>, SurveyOverlap> by_pair_;
};

}  // namespace bakewell
