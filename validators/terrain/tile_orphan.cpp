#include "validators/rule.h"
#include "validators/terrain/rules.h"

namespace bakewell {
namespace {

const Rule rule("tile-orphan",
                "Tile files that no landscape owns, tiles outside their landscape's grid, and `tiles:` entries whose "
                "parent is gone.",
                "Bakewell ignores them, but an engine that streams them in shows ground that is not there, and its "
                "tools survey on it.",
                "Delete them, or run `bakewell prune --apply` to quarantine them. If they are wanted, declare their "
                "landscape or list them under `ignore`.");

std::string height_text(const OrphanGroup& group) {
  double height_sum = 0;
  double gap_sum = 0;
  int count = 0;
  for (const OrphanGroup::Tile& tile : group.tiles) {
    if (!tile.mean_z || !tile.ground_z) continue;
    height_sum += *tile.mean_z;
    gap_sum += *tile.mean_z - *tile.ground_z;
    ++count;
  }
  if (count == 0) return "";
  return fmt::format(", at a mean height of {:g} m, {:g} m {} the real ground", round_to(height_sum / count, 10),
                     round_to(std::abs(gap_sum / count), 10), gap_sum > 0 ? "above" : "below");
}

}  // namespace

Findings report_orphans(const OrphanGroup& group) {
  Names paths;
  Box bounds;
  for (const OrphanGroup::Tile& tile : group.tiles) {
    paths.push_back(tile.in_use ? "the entry for " + tile.path + " (keep that file, which is in use)" : tile.path);
    if (group.frame) bounds.add(group.frame->tile_bounds(tile.cell));
  }
  std::string message = fmt::format("{} of '{}', ", counted(paths.size(), "leftover tile"), group.parent);
  message += group.parent_grid ? fmt::format("outside its grid of {} by {} or not the files that it names",
                                             group.parent_grid->x, group.parent_grid->y)
                               : "a landscape that no manifest declares";
  message += ": " + listed(paths, 16) + ".";
  if (!bounds.empty())
    message += fmt::format(" On the grid of landscape/{} that is from {} to {}{}.", group.frame_name,
                           place_text(bounds.low), place_text(bounds.high), height_text(group));
  return {rule.found(group.subject, message, bounds.empty() ? std::nullopt : std::optional(bounds.centre()))};
}

}  // namespace bakewell
