#pragma once

#include <optional>

#include "core/box_index.h"

namespace bakewell {

struct HeightRange {
  double lowest_m = 0;
  double highest_m = 0;
};

/// What a manifest says of how to read a landscape's files.
struct HeightFormat {
  /// Of heights that are packed into the channels of a colour image.
  enum class Encoding { grey, terrarium, mapbox };

  std::optional<HeightRange> range;  ///< Without one, the samples are metres.
  std::optional<Cell> size;
  std::optional<bool> big_endian;
  std::optional<double> nodata;
  Encoding encoding = Encoding::grey;
  bool flip_y = false;
  std::optional<double> unit_m;  ///< Of samples that are heights, where their file does not say.
};

}  // namespace bakewell
