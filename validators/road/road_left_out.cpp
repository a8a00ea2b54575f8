#include "kinds/road/facts.h"
#include "validators/rule.h"

namespace bakewell::road_left_out {

void check(const UnbuiltLine& line, RuleContext& context) { context.report(left_out_because(line.cause), line.at); }

const Rule rule({.id = "road-left-out",
                 .severity = Severity::note,
                 .finds = "A line of a network that Bakewell does not build, such as a tunnel.",
                 .harm = "Roads that lead to it end there.",
                 .fix = "Nothing needs mending. Model it by hand if the game needs it."},
                check);

}  // namespace bakewell::road_left_out
