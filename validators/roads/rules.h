#pragma once

#include "core/finding.h"
#include "geometry/roads/banking.h"
#include "geometry/roads/level_plan.h"
#include "geometry/roads/patch.h"
#include "geometry/roads/road_mesh.h"

namespace bakewell {

Findings report_refusal(const Subject& road, const RoadRefusal& refusal);
Findings report_left_out(const Subject& road, Vec2 at, const std::string& cause);
Findings check_relaxed_gradient(const Subject& subject, const Road& road, const std::vector<double>& centre_z);
Findings check_radius(const Subject& subject, const Road& road);
Findings check_headroom(const Subject& bridge, const std::string& lower_road, const Headroom& headroom,
                        double wanted_m);
Findings check_clearance(const Subject& subject, const Clearance& clearance, double least_m);
Findings check_footway(const Subject& subject, const FootwayGap& gap);

}  // namespace bakewell
