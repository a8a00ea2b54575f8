#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::road_left_out {

void check(const UnbuiltLine& line, RuleContext& context) { context.report(left_out_because(line.cause), line.at); }

void check_counts(const TagCounts& counts, RuleContext& context) {
  if (counts.no_roads.empty()) return;
  Finding& finding =
      context.report("These lines are left out, as they are no roads: " + listed_counts(counts.no_roads) + ".", {},
                     "Nothing needs mending. To build a class of highway, list it under the network's `types`.");
  finding.harm = "The game will not have them.";
}

const Rule rule({.id = "road-left-out",
                 .severity = Severity::note,
                 .finds = "A line of a network that Bakewell does not build, such as a tunnel without `preset: osm`. "
                          "Those that are no roads "
                          "are counted in one note.",
                 .harm = "Roads that lead to it end there.",
                 .fix = "Nothing needs mending. Model it by hand if the game needs it."},
                check, check_counts);

}  // namespace bakewell::road_left_out
