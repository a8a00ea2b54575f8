#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/landscape/facts.h"

namespace bakewell::tile_size {

void check(const TileFacts& tile, RuleContext& context) {
  if (!tile.size || *tile.size == Cell{tile.declared_size, tile.declared_size}) return;
  const std::string message = fmt::format("{0} is {1} by {2} samples, and its landscape's tiles are {3} by {3}.",
                                          tile.path, tile.size->x, tile.size->y, tile.declared_size);
  context.report(message, tile.bounds.centre()).naming({tile.path});
}

const Rule rule({.id = "tile-size",
                 .severity = Severity::error,
                 .finds = "A tile whose size is not its landscape's `tile_size`.",
                 .harm = "It cannot meet its neighbours, so it is a hole in the world.",
                 .fix = "Export it again at the landscape's size, or correct `tile_size`.",
                 .shares_causes = true},
                check);

}  // namespace bakewell::tile_size
