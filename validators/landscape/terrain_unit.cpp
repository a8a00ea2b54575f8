#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/landscape/facts.h"

namespace bakewell::terrain_unit {

void check(const LandscapeFacts& landscape, RuleContext& context) {
  if (!landscape.guessed_unit_m) return;
  context
      .report(fmt::format(
          "{} does not state the unit of its heights. They are taken in that of its grid, which is {:.4g} m.",
          landscape.first_file, *landscape.guessed_unit_m))
      .naming({landscape.first_file});
}

const Rule rule({.id = "terrain-unit",
                 .severity = Severity::warning,
                 .finds = "A `heightmap` whose grid is in feet, and that does not say what its heights are in. A "
                          "`survey` of that kind is refused.",
                 .harm = "If they are metres, the ground is 3.28 times too flat.",
                 .fix = "Give its landscape `height_unit: feet`, `us_feet` or `metres`."},
                check);

}  // namespace bakewell::terrain_unit
