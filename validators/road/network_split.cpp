#include <fmt/format.h>

#include <cmath>

#include "diagnostics/rule.h"
#include "kinds/road/facts.h"

namespace bakewell::network_split {

void check(const NetworkSplit& split, RuleContext& context) {
  const std::string streets = split.streets.empty() ? "" : " Among them: " + listed(split.streets, 5) + ".";
  context
      .report(fmt::format("Without it, no way leads to {}, of {:.0f} m in all.{}", counted(split.road_count, "road"),
                          split.length_m, streets),
              split.at)
      .measuring("metres", std::round(split.length_m));
}

const Rule rule({.id = "network-split",
                 .severity = Severity::warning,
                 .finds = "A refused road that was the only way between two parts of the network.",
                 .harm = "Traffic cannot reach that part, or leave it.",
                 .fix = "Mend the error for which that road, or one that adjoins it, is left out."},
                check);

}  // namespace bakewell::network_split
