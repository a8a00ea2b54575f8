#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/placement/facts.h"

namespace bakewell::placement_no_road {

void check(const UnknownRoad& road, RuleContext& context) {
  context.report(fmt::format("No road that is built has the name or street '{}'.{}", road.name, road.suggestion))
      .naming({road.name});
}

const Rule rule({.id = "placement-no-road",
                 .severity = Severity::error,
                 .finds = "A placement `along` a road or a street that is not there.",
                 .harm = "Its props are missing.",
                 .fix = "Correct the name, or take it out of `along`."},
                check);

}  // namespace bakewell::placement_no_road
