#pragma once

#include <optional>
#include <vector>
#include "core/groups.h"
#include "geometry/lods/features.h"

namespace bakewell {

/// How a LOD looks beside LOD 0.
struct Likeness {
  // As shares of LOD 0's outline.
  double silhouette = 1;
  double spill = 0;  ///< What it covers beyond that.
  // As shares of what both cover: that which has no match within a pixel.
  double paint = 0;
  double shading = 0;
  double patch_m = 0;  ///< The width of the patches in which either is wrong, or of a lost detail.
  std::vector<Sphere> lost_details;
  std::vector<Sphere> cuts;
};

/// Snapshots of a shape from seven sides, against which its LODs are compared.
class Appearance {
 public:
  static constexpr int full_side_pixels = 256;

  struct Options {
    bool has_cards = false;
    bool seeks_features = true;  ///< Details and cuts.
    int most_side_pixels = full_side_pixels;
  };

  /// `materials` must outlive it.
  Appearance(const Shape& shape, const Materials& materials, const Options& options, ForEach for_each = in_turn);

  Likeness likeness_of(const Shape& lod) const;

 private:
  struct Side {
    std::optional<Snapshot> snapshot;
    std::vector<Region> details;
  };

  void take_snapshots(const Shape& shape, int side_pixels, bool seeks_details);

  const Materials& materials_;
  Options options_;
  ForEach for_each_;
  std::vector<Side> sides_;
};

}  // namespace bakewell
