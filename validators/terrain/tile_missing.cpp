#include "validators/rule.h"
#include "validators/terrain/rules.h"

namespace bakewell {
namespace {

const Rule rule("tile-missing", "A cell of a landscape's grid with no file.",
                "It is a hole in the world. Nothing is built or seated on it.",
                "Export that tile, or correct the landscape's `tiles` pattern or `grid`.");

}  // namespace

Findings report_missing_tile(const Subject& tile, const std::string& path, const Box& bounds) {
  return {rule.found(tile,
                     fmt::format("There is no file {}, so there is no ground from {} to {}.", path,
                                 place_text(bounds.low), place_text(bounds.high)),
                     bounds.centre())};
}

}  // namespace bakewell
