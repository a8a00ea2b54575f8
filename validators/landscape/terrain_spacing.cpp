#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/landscape/facts.h"

namespace bakewell::terrain_spacing {

void check(const LandscapeFacts& landscape, RuleContext& context) {
  if (!landscape.stretched_by.empty()) {
    const std::string message = fmt::format(
        "{} is in {}, which stretches the ground, as Web Mercator does. Its cells are taken as their true {:g} m, and "
        "its position is dropped.",
        landscape.first_file, landscape.stretched_by, landscape.layout.spacing_m);
    context.report(message).naming({landscape.first_file}).harm =
        "Nothing else in that projection will line up with it.";
  }
  if (!landscape.spacing_is_unknown) return;
  context.report(fmt::format("The cells of {} are not squares in metres, with north up.", landscape.first_file))
      .naming({landscape.first_file});
}

const Rule rule({.id = "terrain-spacing",
                 .severity = Severity::warning,
                 .finds = "A survey's heightmap whose cells are in degrees, stretched, turned or not square, in a "
                          "landscape with no `spacing`.",
                 .harm = "Its samples are set 1 m apart, so its slopes are many times too steep.",
                 .fix = "Give the project a `world` and list it under `survey`, or give its landscape a `spacing`."},
                check);

}  // namespace bakewell::terrain_spacing
