#pragma once

#include <array>
#include <vector>

#include "geometry/roads/plan/road.h"

namespace bakewell {

enum class Paving { carriageway, kerb, footway, verge };

inline const char* paving_name(Paving paving) {
  return std::array{"carriageway", "kerb", "footway", "verge"}[static_cast<size_t>(paving)];
}

/// Kerbs and footways stand a kerb's height above their vertices.
inline bool is_raised(Paving paving) { return paving == Paving::kerb || paving == Paving::footway; }

/// The lines along a road at one frame, from left to right, and what lies between each two. The centreline is one.
/// Every frame of a road has the same lines.
struct SectionLines {
  std::vector<double> offsets_m;
  std::vector<Paving> pavings;
};

SectionLines section_lines_at(const Frame& frame, const CrossSection& section, double kerb_width_m);

/// The offset of a line that the section puts that far beyond the carriageway, where the side may be flared.
double roadside_offset_m(const Frame& frame, const CrossSection& section, Hand hand, double out_m);

/// The offset of a median's edge, where the carriageway may be flared.
double median_offset_m(const Frame& frame, const CrossSection& section, double offset_m);

}  // namespace bakewell
