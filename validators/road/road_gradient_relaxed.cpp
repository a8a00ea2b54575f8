#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::road_gradient_relaxed {

void check(const RoadFacts& road, RuleContext& context) {
  const RoadPlan& plan = road.plan;
  double steepest_percent = 0;
  double steep_m = 0;
  Vec2 at;
  const double desirable_percent = road.design.type.desirable_gradient_percent;
  for (size_t i = 1; i < plan.station_frames.size(); ++i) {
    const int from = plan.station_frames[i - 1];
    const int to = plan.station_frames[i];
    const double run_m = plan.frames[to].chainage_m - plan.frames[from].chainage_m;
    const double percent = std::abs(road.centre_z[to] - road.centre_z[from]) / run_m * 100;
    if (percent > desirable_percent + 0.1) steep_m += run_m;
    if (percent > steepest_percent) at = plan.frames[to].at;
    steepest_percent = std::max(steepest_percent, percent);
  }
  if (steep_m == 0 || road.design.gradient_is_deliberate) return;
  const std::string message = fmt::format(
      "It is over the desirable {:g}% for {:.0f} m, and reaches {:.1f}% at {}. Its limit is {:g}%.", desirable_percent,
      steep_m, steepest_percent, place_text(at), road.design.type.gradient_limit_percent);
  context.report(message, at)
      .measuring("percent", round_to(steepest_percent, 10))
      .measuring("metres", std::round(steep_m));
}

const Rule rule({.id = "road-gradient-relaxed",
                 .severity = Severity::warning,
                 .finds = "A road that is steeper than its type's desirable gradient, though within its limit.",
                 .harm = "Heavy vehicles crawl there, and it may look wrong for its class.",
                 .fix = "Ease the line or the ground, or give it a `max_gradient` with a reason.",
                 .worst_of_alias_by = "percent"},
                check);

}  // namespace bakewell::road_gradient_relaxed
