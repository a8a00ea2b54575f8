#include <fmt/format.h>

#include <cmath>

#include "diagnostics/rule.h"
#include "kinds/landscape/facts.h"
#include "kinds/package/facts.h"
#include "kinds/package/spec.h"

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

std::string proxy_lines(const OrphanedProxies& group) {
  constexpr size_t most_shown = 100;
  std::string text;
  for (size_t i = 0; i < std::min(group.proxies.size(), most_shown); ++i) {
    const auto& [label, path, x, y] = group.proxies[i];
    text += fmt::format("\n  {}, cell ({}, {}): {}", label.empty() ? "With no label" : label, x, y, path);
  }
  if (group.proxies.size() > most_shown) text += fmt::format("\n  and {} more", group.proxies.size() - most_shown);
  return text;
}

void check_proxies(const OrphanedProxies& group, RuleContext& context) {
  const size_t count = group.proxies.size();
  const std::string proxies = fmt::format("{} streaming {} of {}", count, count == 1 ? "proxy" : "proxies", group.map);
  std::string message;
  std::string fix;
  if (!group.unread_files.empty()) {
    message = fmt::format("Bakewell cannot tell whether {} still {} a Landscape, as it cannot read {}.", proxies,
                          count == 1 ? "has" : "have", listed(group.unread_files, 3));
    fix = "Do not delete them. Run `git lfs pull`, or restore what cannot be read, and check again.";
  } else if (!group.twin_landscape.empty()) {
    message = fmt::format("The Landscape of {} is gone, but the one in {} has the same LandscapeGuid:{}", proxies,
                          group.twin_landscape, proxy_lines(group));
    fix = "Load them in the editor. If it joins them to that Landscape, save them. If not, delete their files.";
  } else {
    message = fmt::format("The Landscape of {} is gone. Its GUID was {}, and a cell is {} quads a side:{}", proxies,
                          group.parent_guid, group.cell_quads, proxy_lines(group));
    fix = fmt::format(
        "If the Landscape is wanted, restore its file. If not, close the editor, which may refuse to delete them, and "
        "delete those files or run `bakewell prune --apply {}`.",
        shell_word(group.map));
  }
  Finding& finding =
      context.report(message, {}, fix).naming({group.parent_guid}).measuring("proxies", static_cast<double>(count));
  finding.harm = "The game streams in ground that belongs to no landscape, and the editor's tools survey on it.";
  if (!group.is_certain()) finding.naming({"in doubt"}).severity = Severity::warning;
}

/// A finding stands at the first tile of its group, and is about the other tiles in that folder, or files of that map,
/// too.
bool concerns_file(const Finding& finding, const std::string& file) {
  if (are_of_one_map(file, finding.subject.where.file)) return true;
  return parse_tile_name(file) && folder_of(file) == folder_of(finding.subject.where.file);
}

const Rule rule({.id = "tile-orphan",
                 .severity = Severity::error,
                 .finds = "Tile files that no landscape owns, tiles outside their landscape's grid, and `tiles:` "
                          "entries whose parent is gone. In an Unreal map, streaming proxies whose Landscape is gone. "
                          "Where that is in doubt, it is a warning.",
                 .harm = "Bakewell ignores them, but an engine that streams them in shows ground that is not there, "
                         "and its tools survey on it.",
                 .fix = "Delete them, or run `bakewell prune --apply` to quarantine them. If they are wanted, declare "
                        "their landscape or list them under `ignore`.",
                 .withdraws_asset = false,
                 .concerns_file = concerns_file},
                check, check_proxies);

}  // namespace bakewell::tile_orphan
