#include <fmt/format.h>

#include <cmath>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::road_gradient_relaxed {

void check(const RoadFacts& road, RuleContext& context) {
  const double desirable_percent = road.design.type.desirable_gradient_percent;
  const auto [steepest_percent, at, steep_m] = steepest_stretch(road.plan, road.centre_z, desirable_percent);
  if (steep_m == 0 || road.design.gradient_is_deliberate || road.design.exceeded_limit_percent) return;
  const std::string message = fmt::format(
      "It is over the desirable {:g}% for {:.0f} m, and reaches {:.1f}% at {}. Its limit is {:g}%.", desirable_percent,
      steep_m, steepest_percent, place_text(at), road.design.type.gradient_limit_percent);
  context.report(message, at)
      .measuring("percent", round_to(steepest_percent, 10))
      .measuring("metres", std::round(steep_m))
      .is_told_once_a_file = road.design.is_mapped;
}

const Rule rule({.id = "road-gradient-relaxed",
                 .severity = Severity::warning,
                 .finds = "A road that is steeper than its type's desirable gradient, though within its limit.",
                 .harm = "Heavy vehicles crawl there, and it may look wrong for its class.",
                 .fix = "Ease the line or the ground, or give it a `max_gradient` with a reason.",
                 .worst_of_alias_by = "percent"},
                check);

}  // namespace bakewell::road_gradient_relaxed
