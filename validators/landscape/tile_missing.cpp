#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/landscape/facts.h"

namespace bakewell::tile_missing {

void check(const TileFacts& tile, RuleContext& context) {
  if (tile.size) return;
  const std::string message = fmt::format("There is no file {}, so there is no ground from {} to {}.", tile.path,
                                          place_text(tile.bounds.low), place_text(tile.bounds.high));
  context.report(message, tile.bounds.centre()).naming({tile.path});
}

const Rule rule({.id = "tile-missing",
                 .severity = Severity::error,
                 .finds = "A cell of a landscape's grid with no file.",
                 .harm = "It is a hole in the world. Nothing is built or seated on it.",
                 .fix = "Export that tile, or correct the landscape's `tiles` pattern or `grid`.",
                 .shares_causes = true,
                 .topic = RuleEntry::Topic::absent_file},
                check);

}  // namespace bakewell::tile_missing
