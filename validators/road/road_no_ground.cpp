#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::road_no_ground {

// Only the builder of roads can find this, and it gives the cause and the remedy.
void check(const RoadRefusal& refusal, RuleContext& context) {
  if (refusal.kind != RoadRefusal::Kind::no_ground) return;
  context.report(left_out_because(refusal.cause), refusal.at, refusal.remedy);
}

const Rule rule({.id = "road-no-ground",
                 .severity = Severity::error,
                 .finds = "A road that runs off its landscape or over a hole in it.",
                 .harm = "It would hang in the air.",
                 .fix = "Move it, or mend the tile."},
                check);

}  // namespace bakewell::road_no_ground
