#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::road_degenerate {

// Only the builder of roads can find this, and it gives the cause and the remedy.
void check(const RoadRefusal& refusal, RuleContext& context) {
  if (refusal.kind != RoadRefusal::Kind::degenerate) return;
  context.report(left_out_because(refusal.cause), refusal.at, refusal.remedy);
}

const Rule rule(
    {.id = "road-degenerate",
     .severity = Severity::error,
     .finds =
         "A road shorter than a metre, one that doubles straight back, or one whose end is pinned far off the ground.",
     .harm = "It is a slip of the hand, and would drag the roads that it touches with it.",
     .fix = "Delete or redraw it."},
    check);

}  // namespace bakewell::road_degenerate
