#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::road_gradient {

// Only the builder of roads can find this, and it gives the cause and the remedy.
void check(const RoadRefusal& refusal, RuleContext& context) {
  if (refusal.kind != RoadRefusal::Kind::gradient) return;
  context.report(left_out_because(refusal.cause), refusal.at, refusal.remedy);
}

void check_steepened(const RoadFacts& road, RuleContext& context) {
  const auto& limit_percent = road.design.exceeded_limit_percent;
  if (!limit_percent) return;
  const SteepStretch steepest = steepest_stretch(road.plan, road.centre_z, *limit_percent);
  const std::string message = fmt::format(
      "The map has it, so it is built as gently as it can be. It is over its limit of {:g}% for {:.0f} m, and reaches "
      "{:.1f}% at {}.",
      *limit_percent, steepest.length_m, steepest.percent, place_text(steepest.at));
  Finding& finding = context.report(
      message, steepest.at, "Use a finer survey, sculpt the ground there, or give it a `max_gradient` with a reason.");
  finding.measuring("points over", round_to(steepest.percent - *limit_percent, 10)).severity = Severity::warning;
  finding.harm = "Heavy vehicles crawl there, or cannot climb it.";
  finding.is_told_once_a_file = true;
}

const Rule rule({.id = "road-gradient",
                 .severity = Severity::error,
                 .finds = "A road for which no profile keeps both its gradient limit and the limit on cut and fill, "
                          "alone or with its junctions. A mapped road is then built steeper, with a warning.",
                 .harm = "Vehicles could not climb it, or it would be buried or on stilts.",
                 .fix = "Lead it round the hill, or give it a `max_gradient` with a reason.",
                 .worst_of_alias_by = "points over"},
                check, check_steepened);

}  // namespace bakewell::road_gradient
