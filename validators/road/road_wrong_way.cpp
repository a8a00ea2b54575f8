#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::road_wrong_way {

void check(const WrongWay& wrong, RuleContext& context) {
  const std::string message = fmt::format("At {} its traffic runs against that of {}, and both are one-way.",
                                          place_text(wrong.at), wrong.other.text());
  context.report(message, wrong.at).naming({wrong.other.text()});
}

const Rule rule({.id = "road-wrong-way",
                 .severity = Severity::warning,
                 .finds = "A one-way road that joins or merges with another against its traffic.",
                 .harm = "Vehicles meet head on there, or can go no farther.",
                 .fix = "Reverse the points of whichever is drawn backwards."},
                check);

}  // namespace bakewell::road_wrong_way
