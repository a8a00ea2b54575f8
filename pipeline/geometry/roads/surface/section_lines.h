#pragma once

#include <array>
#include <vector>

#include "geometry/roads/plan/road.h"

namespace bakewell {

/// By a `slope`, the edge of a road comes down to the ground.
enum class Paving { carriageway, kerb, footway, verge, slope };

inline const char* paving_name(Paving paving) {
  return std::array{"carriageway", "kerb", "footway", "verge", "verge"}[static_cast<size_t>(paving)];
}

inline bool is_verge(Paving paving) { return paving == Paving::verge || paving == Paving::slope; }

/// Kerbs and footways stand a kerb's height above their vertices.
inline bool is_raised(Paving paving) { return paving == Paving::kerb || paving == Paving::footway; }

/// The lines along a road at one frame, from left to right, and what lies between each two. The centreline is one.
/// Every frame of a road has the same lines.
struct SectionLines {
  std::vector<double> offsets_m;
  std::vector<Paving> pavings;
};

/// Only a road on the ground has slopes.
SectionLines section_lines_at(const Frame& frame, const CrossSection& section, Structure structure,
                              double kerb_width_m);

/// Those of the limits that shape a road's edges.
struct EdgeSizes {
  double kerb_width_m = 0;
  double kerb_height_m = 0;
  double formation_m = 0;
};

inline EdgeSizes edge_sizes(const RoadLimits& limits) {
  return {limits.kerb_width_m, limits.kerb_height_m, limits.formation_m};
}

/// How far the foot of a slope lies above the surface. That is just under the formation.
double foot_lift_m(const EdgeSizes& sizes);

/// The offset of a line that the section puts that far beyond the carriageway, where the side may be flared.
double roadside_offset_m(const Frame& frame, const CrossSection& section, Hand hand, double out_m);

/// The offset of a median's edge, where the carriageway may be flared.
double median_offset_m(const Frame& frame, const CrossSection& section, double offset_m);

}  // namespace bakewell
