#include "geometry/roads/plan/banking.h"

#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

// After DMRB CD 109, with V in km/h and R in metres.
constexpr double banked_from_v2_over_r = 5;
constexpr double v2_over_r_per_percent = 2.828;

}  // namespace

std::vector<Banking> bank_road(const RoadPlan& plan, const RoadDesign& design, const RoadLimits& limits) {
  // A bend is felt, and the road rolls into it, over about two seconds of driving.
  const double roll_m = std::max(12.0, design.design_kph / 3.6 * 2);
  const double camber = design.type.is_railway() ? 0 : limits.camber_percent / 100;
  std::vector<Banking> wanted;
  for (const int frame : plan.station_frames) {
    const double curvature = curvature_at(plan.frames, plan.frames[frame].chainage_m, roll_m / 2);
    const double v2_over_r = square(design.design_kph) * std::abs(curvature);
    const double percent = std::min(std::max(v2_over_r / v2_over_r_per_percent, limits.camber_percent),
                                    design.type.max_superelevation_percent);
    const bool banked = v2_over_r >= banked_from_v2_over_r && percent >= limits.camber_percent;
    wanted.push_back(banked ? Banking{0, -std::copysign(percent, curvature) / 100} : Banking{camber, 0});
  }
  const int count = count_of(wanted);
  const int radius = ceil_int(roll_m / 2 / station_spacing_m);
  std::vector<Banking> rolled;
  for (int i = 0; i < count; ++i) {
    Banking sum;
    double total = 0;
    for (int j = std::max(0, i - radius); j <= std::min(count - 1, i + radius); ++j) {
      const double weight = radius + 1 - std::abs(i - j);
      sum = {sum.camber + weight * wanted[j].camber, sum.crossfall + weight * wanted[j].crossfall};
      total += weight;
    }
    rolled.push_back({round_to(sum.camber / total, 1e5), round_to(sum.crossfall / total, 1e5)});
  }
  return rolled;
}

Bend tightest_bend(const RoadPlan& plan, const RoadDesign& design) {
  // Measured over a length that suits the road, so that a wobble in a fast one does not count as a bend.
  const double over_m = std::clamp(design.type.least_radius_m / 15, 2.0, 40.0);
  Bend tightest;
  for (const int frame : plan.station_frames) {
    const double radius_m = 1 / std::abs(curvature_at(plan.frames, plan.frames[frame].chainage_m, over_m));
    if (radius_m < tightest.radius_m) tightest = {radius_m, plan.frames[frame].at};
  }
  return tightest;
}

}  // namespace bakewell
