#pragma once

#include <string>
#include <vector>

#include "core/ids.h"
#include "geometry/terrain/ground.h"
#include "report/page.h"

namespace bakewell {

inline constexpr PageSection long_sections{
    .place = 30,
    .title = "Long sections",
    .lead =
        "<p>The finished profile is black, the natural ground green, and the limits of cut and fill are dashed.</p>"};

/// A chart of a line's heights along it. `band_m` is how far from the ground it may lie, or 0 where there is no such
/// limit.
std::string long_section(const AssetId& id, const std::vector<Vec3>& line, Ground& ground, double limit_percent,
                         double band_m);

}  // namespace bakewell
