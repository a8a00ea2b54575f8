#include "driver/changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "assets/asset_kind.h"
#include "geometry/survey/region.h"
#include "world/reads.h"
#include "world/world.h"

namespace bakewell {
namespace {

/// A block of source terrain that is not what it was.
struct EditedBlock {
  const Tile* tile = nullptr;
  Box area;
};

std::string tile_words(const Tile& tile) { return fmt::format("{} ({})", tile.subject.asset.text(), tile.file); }

/// For a read that has no place.
std::string describe_change(const ReadId& read) {
  if (read.is(file_read) || read.is(heights_read)) return read.name() + " changed";
  if (read.is(cover_read)) return "a landscape under it changed its layout";
  return "the roads on it changed";
}

std::vector<EditedBlock> edited_blocks(const World& world, const std::vector<ReadId>& broken_reads) {
  std::vector<EditedBlock> blocks;
  for (const ReadId& read : broken_reads) {
    const auto block = world.terrain.block_named(read);
    if (block && read.is(source_read)) blocks.push_back({block->tile, world.area_of(read)});
  }
  return blocks;
}

/// Of the edits under one road, those that explain why it moved in an area: the ones there, or else the nearest. An
/// edit is a patch of blocks that touch.
std::vector<EditedBlock> edits_nearest(const std::vector<EditedBlock>& blocks, const Box& area) {
  constexpr double index_cell_m = 64;
  BoxIndex index(index_cell_m);
  UnionFind edits(blocks.size());
  for (int block = 0; block < count_of(blocks); ++block) {
    for (const int neighbour : index.overlapping(blocks[block].area)) edits.join(block, neighbour);
    index.add(blocks[block].area);
  }
  double least_m = infinity;
  for (const EditedBlock& block : blocks) least_m = std::min(least_m, gap_between(block.area, area));
  std::set<int> nearest_edits;
  for (int block = 0; block < count_of(blocks); ++block) {
    if (gap_between(blocks[block].area, area) == least_m) nearest_edits.insert(edits.leader(block));
  }
  std::vector<EditedBlock> nearest;
  for (int block = 0; block < count_of(blocks); ++block) {
    if (nearest_edits.contains(edits.leader(block))) nearest.push_back(blocks[block]);
  }
  return nearest;
}

constexpr UnitKind receipts_unit{"receipts"};
constexpr Index<Receipts> receipts_input{"receipts to judge"};

void judge_receipts_in_unit(Build& build) {
  const Receipts which = build.graph.first(receipts_input).value();
  if (which == Receipts::none || (which == Receipts::of_held && !build.verdict.holds_any())) return;
  const Changes changes(build);
  for (const auto& [id, asset] : build.assets()) {
    // One that can no longer be built at all has a finding that says more.
    if (!traits_of(id)->goes_stale || !asset.has_product || !asset.has_outputs) continue;
    if (which == Receipts::of_held && !build.is_held(id)) continue;
    const Change change = changes.of(id);
    if (change.ground_moved) build.verdict.judge(asset.subject, Staleness{listed(change.reasons, 4), change.at});
  }
}

bool can_carve(const World& world, const Paved& paved, const Box& area) {
  const Box within_reach = area.grown(world.carve_rules().reach_m(1));
  return std::any_of(paved.pieces.begin(), paved.pieces.end(),
                     [&](const StoredPiece& piece) { return piece.bounds.overlaps(within_reach); });
}

}  // namespace

const Receipt* Changes::receipt_of(const AssetId& id) const {
  const auto [entry, added] = receipts_.try_emplace(id);
  if (added) entry->second = read_receipt(join_path(build_.settings.root, build_.settings.output), id);
  return entry->second ? &*entry->second : nullptr;
}

const std::vector<ReadId>& Changes::broken_reads(const AssetId& id) const {
  const auto [entry, added] = broken_reads_.try_emplace(id);
  std::vector<ReadId>& broken = entry->second;
  const Asset* asset = build_.find(id);
  const Receipt* receipt = receipt_of(id);
  if (!added || asset == nullptr || receipt == nullptr) return broken;
  const std::vector<ReadId> changed =
      asset->product ? changed_reads(receipt->reads, asset->product->reads) : std::vector<ReadId>{};
  for (const Read& read : receipt->reads) {
    if (asset->product && !std::binary_search(changed.begin(), changed.end(), read.id)) continue;
    // Only a survey gives these, and an asset that could not be built has had none.
    if (!asset->product && read.id.is(ground_read)) continue;
    // Only a world that is in memory can answer for its reads.
    if (traits_of(id)->needs_world) build_.world();
    // What it merely no longer reads says nothing of the ground.
    if (build_.engine.current_hash(read.id) != read.hash) broken.push_back(read.id);
  }
  return broken;
}

void Changes::add_causes_in_roads(const Box& moved, const AssetId& except, Causes& causes) const {
  const World& world = build_.world();
  for (const auto& [id, paved] : world.paved) {
    const auto& product = build_.find(id)->product;
    if (id == except || !product || !product->bounds.overlaps(moved)) continue;
    if (receipt_of(id) == nullptr) causes.others.push_back(id.text() + " is new");
    if (!can_carve(world, paved, moved)) continue;
    for (const EditedBlock& block : edits_nearest(edited_blocks(world, broken_reads(id)), moved))
      causes.ground[tile_words(*block.tile)].add(block.area);
  }
}

void Changes::add_causes_in_tiles(const Box& moved, Causes& causes) const {
  // Less the rim, which a neighbouring tile shares.
  for (const Tile* tile : build_.world().terrain.tiles_under(moved.grown(-0.5))) {
    if (contains(broken_reads(tile->subject.asset), heights_read(tile->file)))
      causes.ground.try_emplace(tile_words(*tile), moved);
  }
}

Changes::Causes Changes::causes_of(const AssetId& id) const {
  Causes causes;
  if (!traits_of(id)->needs_world || broken_reads(id).empty()) {
    for (const ReadId& read : broken_reads(id)) causes.others.push_back(describe_change(read));
    return causes;
  }
  const World& world = build_.world();
  for (const EditedBlock& block : edited_blocks(world, broken_reads(id)))
    causes.ground[tile_words(*block.tile)].add(block.area);
  const bool read_edited_ground = !causes.ground.empty();
  // Where the finished ground moved, which a road or an edit of a tile must explain.
  Box moved;
  for (const ReadId& read : broken_reads(id)) {
    const Box area = world.area_of(read);
    if (area.empty()) causes.others.push_back(describe_change(read));
    if (!read.is(source_read)) moved.add(area);
  }
  if (moved.empty()) return causes;
  add_causes_in_roads(moved, id, causes);
  if (!read_edited_ground) add_causes_in_tiles(moved, causes);
  if (causes.ground.empty()) causes.ground["the finished ground"] = moved;
  return causes;
}

Names Changes::stale_findings(const AssetId& id) const {
  Names messages;
  for (const Finding& finding : build_.verdict.findings_of(id)) {
    if (entry_of(finding.rule).topic == RuleEntry::Topic::staleness) messages.push_back(finding.message);
  }
  return messages;
}

AssetIds Changes::abandoned() const {
  AssetIds ids = receipted_assets(join_path(build_.settings.root, build_.settings.output));
  std::erase_if(ids, [&](const AssetId& id) {
    const Asset* asset = build_.find(id);
    return asset != nullptr && asset->has_outputs;
  });
  return ids;
}

Change Changes::of(const AssetId& id) const {
  const Asset& asset = *build_.find(id);
  // What publishes nothing has no receipt. If it has a stamp, that has been judged already.
  if (!asset.has_outputs) return {stale_findings(id)};
  const Receipt* receipt = receipt_of(id);
  if (receipt == nullptr) return build_.is_publishable(id) ? Change{{"it has not been published"}} : Change{};

  Change change;
  bool output_differs = !build_.is_publishable(id) || !asset.product || asset.product->files.empty();
  for (const OutputFile& file : asset.product ? asset.product->files : std::vector<OutputFile>{}) {
    const bool as_receipted = contains(receipt->wrote, file);
    output_differs = output_differs || !as_receipted;
    if (as_receipted && build_.engine.file_hashes().of(join_path(build_.settings.output, file.path)) != file.blob)
      change.reasons.push_back(file.path + " was altered or removed");
  }
  if (!output_differs) return change;
  Causes causes = causes_of(id);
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

void judge_receipts(Build& build, Receipts which) {
  build.graph.set_input(receipts_input, which);
  build.graph.update_one(receipts_unit, "", [&] { judge_receipts_in_unit(build); });
}

}  // namespace bakewell
