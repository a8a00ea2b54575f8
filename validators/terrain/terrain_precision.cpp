#include "validators/rule.h"
#include "validators/terrain/rules.h"

namespace bakewell {
namespace {

const Rule rule("terrain-precision", "A heightmap with 8 bits a sample.",
                "With only 256 heights, slopes become terraces.", "Export it with 16 bits.");

}  // namespace

Findings check_terrain_precision(const Subject& landscape, const std::string& path, int bits, const Layout& layout) {
  if (bits > 8) return {};
  return {rule.found(landscape, fmt::format("{} has 8 bits a sample, so the ground rises in steps of {:.2f} m.", path,
                                            (layout.highest_m - layout.lowest_m) / 255))};
}

}  // namespace bakewell
