#pragma once

#include "core/geometry.h"

namespace bakewell {

/// Where the world lies on Earth. Its grid is a transverse Mercator on WGS 84 about its centre, with a scale of 1, and
/// its north-west corner is (0, 0).
struct WorldFrame {
  double longitude_deg = 0;
  double latitude_deg = 0;
  Vec2 size_m;

  Box bounds() const { return {{}, size_m}; }
};

}  // namespace bakewell
