#include <fmt/format.h>

#include <cmath>

#include "kinds/landscape/facts.h"
#include "validators/rule.h"

namespace bakewell::tile_orphan {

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

void check(const OrphanGroup& group, RuleContext& context) {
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
  const std::string mend_first =
      fmt::format("Do not delete them yet. Mend {}, which cannot be read and may use them as textures.",
                  listed(group.unread_models, 3));
  const auto at = bounds.empty() ? std::nullopt : std::optional(bounds.centre());
  context.report(message, at, group.unread_models.empty() ? "" : mend_first).naming(paths);
}

/// A finding stands at the first tile of its group, and is about the other tiles in that folder too.
bool concerns_file(const Finding& finding, const std::string& file) {
  return parse_tile_name(file) && folder_of(file) == folder_of(finding.subject.where.file);
}

const Rule rule({.id = "tile-orphan",
                 .severity = Severity::error,
                 .finds = "Tile files that no landscape owns, tiles outside their landscape's grid, and `tiles:` "
                          "entries whose parent is gone.",
                 .harm = "Bakewell ignores them, but an engine that streams them in shows ground that is not there, "
                         "and its tools survey on it.",
                 .fix = "Delete them, or run `bakewell prune --apply` to quarantine them. If they are wanted, declare "
                        "their landscape or list them under `ignore`.",
                 .withdraws_asset = false,
                 .concerns_file = concerns_file},
                check);

}  // namespace bakewell::tile_orphan
