#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::road_overlap {

// Only the builder of roads can find this, and it gives the cause and the remedy.
void check(const RoadRefusal& refusal, RuleContext& context) {
  if (refusal.kind != RoadRefusal::Kind::overlap) return;
  context.report(left_out_because(refusal.cause), refusal.at, refusal.remedy);
}

const Rule rule(
    {.id = "road-overlap",
     .severity = Severity::error,
     .finds = "Two carriageways that cannot both exist: one inside the other, or a bridge under 2 m above a road.",
     .harm = "Their surfaces would flicker, and vehicles would strike the upper one.",
     .fix = "Move one, or give the bridge room to climb."},
    check);

}  // namespace bakewell::road_overlap
