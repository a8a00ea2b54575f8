#include "diagnostics/rule.h"
#include "kinds/placement/facts.h"

namespace bakewell::placement_empty {

void check(const PlacementFacts& placement, RuleContext& context) {
  if (!placement.follows_roads || placement.point_count > 0) return;
  if (placement.has_published_road) {
    context.report("There is no room for any of its props.");
  } else {
    context.report("None of its roads is published.", {}, "Mend the errors of those roads.");
  }
}

const Rule rule({.id = "placement-empty",
                 .severity = Severity::warning,
                 .finds = "A placement `along` roads that gives no point.",
                 .harm = "Its props are missing.",
                 .fix = "Give it a smaller `every`, which is metres. On a bridge or in a tunnel, keep its `offset` "
                        "within the footway or the verge."},
                check);

}  // namespace bakewell::placement_empty
