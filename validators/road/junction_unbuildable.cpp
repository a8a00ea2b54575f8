#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::junction_unbuildable {

// Only the builder of roads can find this, and it gives the cause and the remedy.
void check(const RoadRefusal& refusal, RuleContext& context) {
  if (refusal.kind != RoadRefusal::Kind::junction) return;
  context.report(left_out_because(refusal.cause), refusal.at, refusal.remedy);
}

const Rule rule({.id = "junction-unbuildable",
                 .severity = Severity::error,
                 .finds = "A junction whose roads cannot be made one surface. Its least important road is left out.",
                 .harm = "There would be a step or a hole in the junction.",
                 .fix = "Bring the roads to one height, or spread them out."},
                check);

}  // namespace bakewell::junction_unbuildable
