#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::sign_misplaced {

void check(const StraySign& stray, RuleContext& context) {
  const Sign& sign = stray.sign;
  const char* thing = sign.control == Control::signal ? "signals"
                      : sign.control == Control::stop ? "stop sign"
                                                      : "give-way sign";
  const std::string place = place_text(sign.at);
  if (stray.is_at_level_crossing) {
    Finding& finding = context.report(
        fmt::format("Its signals at {} are in one junction with a level crossing, so they are built as stop signs.",
                    place),
        sign.at, "Move the roads' junction farther from the track, or take the signals away with `signals: []`.");
    finding.naming({place}).harm = "The junction has no phases.";
    return;
  }
  context.report(fmt::format("It has no junction within 30 m of its {} at {}.", thing, place), sign.at).naming({place});
}

const Rule rule({.id = "sign-misplaced",
                 .severity = Severity::warning,
                 .finds = "A point under `signals`, `stop_signs` or `give_way_signs` that is at none of its road's "
                          "junctions, or signals at a level crossing.",
                 .harm = "Traffic does not stop there.",
                 .fix = "Move the point to the junction that it is for."},
                check);

}  // namespace bakewell::sign_misplaced
