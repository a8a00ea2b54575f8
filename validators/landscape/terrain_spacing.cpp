#include <fmt/format.h>

#include "kinds/landscape/facts.h"
#include "validators/rule.h"

namespace bakewell::terrain_spacing {

void check(const LandscapeFacts& landscape, RuleContext& context) {
  if (!landscape.spacing_is_unknown) return;
  context.report(fmt::format("The cells of {} are not squares in metres, with north up.", landscape.first_file))
      .naming({landscape.first_file});
}

const Rule rule(
    {.id = "terrain-spacing",
     .severity = Severity::warning,
     .finds =
         "A survey's heightmap whose cells are in degrees, turned or not square, in a landscape with no `spacing`.",
     .harm = "Its samples are set 1 m apart, so its slopes are many times too steep.",
     .fix = "Reproject it to square cells in metres, as with gdalwarp, or give its landscape a `spacing`."},
    check);

}  // namespace bakewell::terrain_spacing
