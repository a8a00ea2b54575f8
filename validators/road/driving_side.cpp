#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/road/customs.h"

namespace bakewell::driving_side {

void check(const DrivingSideDoubt& doubt, RuleContext& context) {
  const char* side = doubt.drives_on_right ? "right" : "left";
  if (!doubt.is_contradicted) {
    context.report(
        "Its roundabouts and dual carriageways do not tell which side of the road traffic keeps to. It keeps left "
        "until "
        "you give `drive_on`.");
    return;
  }
  context.report(
      fmt::format("A rules file says `drive_on: {}`, but its roundabouts and dual carriageways are for the other side.",
                  side),
      {}, "Remove `drive_on`, or change it.");
}

const Rule rule({.id = "driving-side",
                 .severity = Severity::warning,
                 .finds = "A map that does not tell which side of the road traffic keeps to, or that tells another "
                          "than `drive_on`.",
                 .harm = "Traffic and markings may be on the wrong side of every two-way road.",
                 .fix = "Put `drive_on: right` or `drive_on: left` in a rules file, such as rules/traffic.yaml."},
                check);

}  // namespace bakewell::driving_side
