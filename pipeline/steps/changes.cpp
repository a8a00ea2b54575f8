#include "steps/changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/groups.h"
#include "core/json.h"
#include "geometry/survey/region.h"
#include "geometry/survey/survey.h"
#include "os/files.h"
#include "steps/stamps.h"

namespace bakewell {
namespace {

// How far from an edit of the ground a road's profile may move.
constexpr double ripple_m = 200;
constexpr Box everywhere{{-1e12, -1e12}, {1e12, 1e12}};

Box cell_box(const std::string& name, double cell_m) {
  return box_of_cell(parse_cell(name.substr(name.find(':') + 1)).value_or(Cell{}), cell_m);
}

std::vector<Vec3> waypoints_of(const std::string& text) {
  std::vector<Vec3> points;
  try {
    const Json route = Json::parse(text);
    for (const Json& point : route.at("waypoints")) points.push_back({point.at("x"), point.at("y"), point.at("z")});
  } catch (const Json::exception&) {
    points.clear();
  }
  return points;
}

}  // namespace

const Receipt* Changes::receipt_of(const std::string& id) const {
  const auto [entry, added] = receipts_.try_emplace(id);
  if (added) entry->second = read_receipt(join_path(build_.project.root, build_.project.output), id);
  return entry->second ? &*entry->second : nullptr;
}

const Names& Changes::reads_changed(const std::string& id) const {
  const auto [entry, added] = reads_changed_.try_emplace(id);
  Names& names = entry->second;
  const auto asset = build_.assets.find(id);
  if (!added || asset == build_.assets.end() || receipt_of(id) == nullptr) return names;
  if (const auto& product = asset->second.product) return names = changed_reads(receipt_of(id)->reads, product->reads);
  for (const Read& read : receipt_of(id)->reads) {
    if (!read.name.starts_with("ground:") && build_.engine.current_hash(read.name) != read.hash)
      names.push_back(read.name);
  }
  return names;
}

void Changes::trace_area(const Box& area, const std::string& except, int depth, Causes& causes) const {
  for (const auto& [id, asset] : build_.assets) {
    const bool is_paved = id.starts_with("road/") || id.starts_with("junction/");
    if (!is_paved || id == except || !asset.product || !asset.product->bounds.overlaps(area)) continue;
    if (receipt_of(id) == nullptr) causes.others.push_back(id + " is new");
    trace(id, area.grown(ripple_m), depth + 1, causes);
  }
}

void Changes::trace(const std::string& id, const Box& within, int depth, Causes& causes) const {
  Box moved;
  for (const std::string& name : reads_changed(id)) {
    const auto block = world_.terrain.block_named(name);
    const Box area = block ? block->landscape->layout.block_bounds(block->tile->cell, block->block)
                     : name.starts_with("roads:")  ? cell_box(name, road_cell_m)
                     : name.starts_with("ground:") ? cell_box(name, region_cell_m)
                                                   : Box{};
    const auto& earlier = receipt_of(id)->reads;
    const auto before =
        std::find_if(earlier.begin(), earlier.end(), [&](const Read& read) { return read.name == name; });
    // What it only now reads, or no longer reads, says nothing of the ground.
    if (before == earlier.end() || (!name.starts_with("ground:") && build_.engine.current_hash(name) == before->hash))
      continue;
    if (area.empty()) {
      const bool is_file = name.starts_with("file:") || name.starts_with("heights:");
      if (depth == 0)
        causes.others.push_back(is_file                      ? name.substr(name.find(':') + 1) + " changed"
                                : name.starts_with("cover:") ? "a landscape under it changed its layout"
                                                             : "the roads on it changed");
    } else if (area.overlaps(within) && name.starts_with("source:")) {
      causes.ground[fmt::format("{} ({})", block->tile->subject.asset, block->tile->file)].add(area);
    } else if (depth == 0) {
      moved.add(area);
    }
  }
  if (moved.empty()) return;
  const bool knows_source = !causes.ground.empty();
  trace_area(moved, id, depth, causes);
  if (knows_source) return;
  for (const Landscape& landscape : world_.terrain.landscapes) {
    for (const Tile& tile : landscape.tiles) {
      if (!landscape.layout.tile_bounds(tile.cell).overlaps(moved.grown(-0.5))) continue;
      if (contains(reads_changed(tile.subject.asset), "heights:" + tile.file))
        causes.ground.try_emplace(fmt::format("{} ({})", tile.subject.asset, tile.file), moved);
    }
  }
  if (causes.ground.empty()) causes.ground["the finished ground"] = moved;
}

Names Changes::abandoned() const {
  Names ids = receipted_assets(join_path(build_.project.root, build_.project.output));
  std::erase_if(ids,
                [&](const std::string& id) { return build_.assets.contains(id) && build_.assets.at(id).has_outputs; });
  return ids;
}

Change Changes::of(const std::string& id) const {
  const Asset& asset = build_.assets.at(id);
  if (!asset.has_outputs) {
    // A stamped bake has no receipt. Its stamp has been judged already.
    Change change;
    for (const Finding& finding : id.starts_with("bake/") ? build_.verdict.findings() : Findings{}) {
      if (finding.rule == "bake-stale" && finding.subject.asset == id) change.reasons.push_back(finding.message);
    }
    return change;
  }
  const Receipt* receipt = receipt_of(id);
  if (receipt == nullptr) return build_.is_publishable(id) ? Change{{"it has not been published"}} : Change{};
  Causes causes;
  trace(id, everywhere, 0, causes);
  Change change;
  bool output_differs = !build_.is_publishable(id) || !asset.product || asset.product->files.empty();
  for (const OutputFile& file : asset.product ? asset.product->files : std::vector<OutputFile>{}) {
    const bool as_receipted = contains(receipt->wrote, Read{file.path, file.blob});
    output_differs = output_differs || !as_receipted;
    if (as_receipted && build_.engine.file_hashes().of(join_path(build_.project.output, file.path)) != file.blob)
      change.reasons.push_back(file.path + " was altered or removed");
  }
  if (!output_differs) return change;
  for (const auto& [tile, area] : causes.ground) {
    change.reasons.push_back(
        fmt::format("{} changed between {} and {}", tile, place_text(area.low), place_text(area.high)));
    change.ground_moved = true;
    change.at = area.centre();
  }
  sort_unique(causes.others);
  append(change.reasons, causes.others);
  if (asset.product && asset.product->settings != receipt->settings) {
    change.reasons.push_back(fmt::format("its settings at {}:{}, or the rules for it, changed",
                                         asset.subject.where.file, asset.subject.where.line));
  }
  if (!build_.is_publishable(id))
    change.reasons.emplace_back("it or something that it needs has an error, so it is to be withdrawn");
  if (change.reasons.empty() && asset.product && !asset.product->files.empty())
    change.reasons.emplace_back("something that it joins or uses changed");
  return change;
}

std::optional<std::string> describe_route_movement(const Build& build, const Product& route) {
  const OutputFile& file = route.files.front();
  const std::string old_text =
      read_file(join_path(join_path(build.project.root, build.project.output), file.path)).value_or("");
  const std::vector<Vec3> before = waypoints_of(old_text);
  if (before.size() < 2 || hash_bytes(old_text) == file.blob) return std::nullopt;
  const std::vector<Vec3> after = waypoints_of(build.engine.blobs().get(file.blob));
  const std::set<Vec3> unmoved(before.begin(), before.end());
  size_t moved = 0;
  double farthest_m = 0;
  for (const Vec3& point : after) {
    double least_m = unmoved.contains(point) ? 0 : infinity;
    for (size_t i = 1; i < before.size() && least_m > 0; ++i) {
      const Vec3 foot = mix(before[i - 1], before[i], nearest_share(before[i - 1].xy(), before[i].xy(), point.xy()));
      least_m = std::min(least_m, std::hypot(distance(foot.xy(), point.xy()), foot.z - point.z));
    }
    moved += least_m > 0.01 ? 1 : 0;
    farthest_m = std::max(farthest_m, least_m);
  }
  return fmt::format("{}: {} of {} moved, by up to {:.2f} m", route.asset, moved, counted(after.size(), "waypoint"),
                     farthest_m);
}

}  // namespace bakewell
