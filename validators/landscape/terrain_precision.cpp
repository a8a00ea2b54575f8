#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/landscape/facts.h"

namespace bakewell::terrain_precision {

void check(const LandscapeFacts& landscape, RuleContext& context) {
  if (landscape.bits > 8) return;
  const double step_m = (landscape.layout.highest_m - landscape.layout.lowest_m) / 255;
  const std::string message =
      fmt::format("{} has 8 bits a sample, so the ground rises in steps of {:.2f} m.", landscape.first_file, step_m);
  context.report(message).naming({landscape.first_file}).measuring("metres a step", round_to(step_m, 100));
}

const Rule rule({.id = "terrain-precision",
                 .severity = Severity::warning,
                 .finds = "A heightmap with 8 bits a sample.",
                 .harm = "With only 256 heights, slopes become terraces.",
                 .fix = "Export it with 16 bits."},
                check);

}  // namespace bakewell::terrain_precision
