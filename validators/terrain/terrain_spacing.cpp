#include <fmt/format.h>

#include "validators/rule.h"
#include "validators/terrain/rules.h"

namespace bakewell {
namespace {

const Rule rule(
    "terrain-spacing",
    "A survey's heightmap whose cells are in degrees, turned or not square, in a landscape with no `spacing`.",
    "Its samples are set 1 m apart, so its slopes are many times too steep.",
    "Reproject it to square cells in metres, as with gdalwarp, or give its landscape a `spacing`.");

}  // namespace

Findings report_unknown_spacing(const Subject& landscape, const std::string& path) {
  return {rule.found(landscape, fmt::format("The cells of {} are not squares in metres, with north up.", path))};
}

}  // namespace bakewell
