#include "validators/rule.h"
#include "validators/terrain/rules.h"

namespace bakewell {
namespace {

const Rule rule("tile-size", "A tile whose size is not its landscape's `tile_size`.",
                "It cannot meet its neighbours, so it is a hole in the world.",
                "Export it again at the landscape's size, or correct `tile_size`.");

}  // namespace

Findings report_tile_size(const Subject& tile, const std::string& path, Cell size, int expected, const Box& bounds) {
  return {rule.found(tile,
                     fmt::format("{} is {} by {} samples, and its landscape's tiles are {} by {}.", path, size.x,
                                 size.y, expected, expected),
                     bounds.centre())};
}

}  // namespace bakewell
