#pragma once

#include <cstdint>
#include <vector>
#include "geometry/levels/raster.h"

namespace bakewell {

/// As shares of the first shape's outline.
struct Overlap {
  double kept = 1;
  double spill = 0;  ///< What the second covers beyond it.
};

/// A shape's outline from seven sides, against which others are compared.
class Silhouette {
 public:
  /// `looks` must outlive it.
  Silhouette(const Shape& shape, const Looks& looks);

  Overlap cover_by(const Shape& other) const;

 private:
  /// A bit for each pixel of each view.
  std::vector<uint64_t> outline_of(const Shape& shape) const;

  const Looks& looks_;
  std::vector<View> views_;
  std::vector<uint64_t> outline_;
};

}  // namespace bakewell
