#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::road_gradient {

// Only the builder of roads can find this, and it gives the cause and the remedy.
void check(const RoadRefusal& refusal, RuleContext& context) {
  if (refusal.kind != RoadRefusal::Kind::gradient) return;
  context.report(left_out_because(refusal.cause), refusal.at, refusal.remedy);
}

const Rule rule({.id = "road-gradient",
                 .severity = Severity::error,
                 .finds = "A road for which no profile keeps both its gradient limit and the limit on cut and fill, "
                          "alone or with its junctions.",
                 .harm = "Vehicles could not climb it, or it would be buried or on stilts.",
                 .fix = "Lead it round the hill, or give it a `max_gradient` with a reason."},
                check);

}  // namespace bakewell::road_gradient
