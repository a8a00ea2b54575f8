#include "world/ground_changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/groups.h"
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

std::vector<EditedBlock> edited_blocks(const World& world, const std::vector<ReadId>& broken_reads) {
  std::vector<EditedBlock> blocks;
  for (const ReadId& read : broken_reads) {
    const auto block = world.terrain.block_named(read);
    if (block && read.is(source_read))
      blocks.push_back({&world.terrain.tile(*block->landscape, block->tile), world.area_of(read)});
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

void add_causes_in_roads(const World& world, const ReceiptComparison& receipts, const Box& moved, const AssetId& except,
                         ChangeCauses& causes) {
  std::set<AssetId> near;
  for (const auto& [id, piece] : world.pieces_carving(moved, 1)) near.insert(id);
  for (const AssetId& id : near) {
    if (id == except) continue;
    if (const Box bounds = receipts.bounds(id); bounds.empty() || !bounds.overlaps(moved)) continue;
    if (!receipts.is_published(id)) causes.others.push_back(id.text() + " is new");

    for (const EditedBlock& block : edits_nearest(edited_blocks(world, receipts.broken_reads(id)), moved))
      causes.ground[tile_words(*block.tile)].add(block.area);
  }
}

void add_causes_in_tiles(const World& world, const ReceiptComparison& receipts, const Box& moved,
                         ChangeCauses& causes) {
  // Less the rim, which a neighbouring tile shares.
  for (const Tile* tile : world.terrain.tiles_under(moved.grown(-0.5))) {
    if (contains(receipts.broken_reads(tile->subject.asset), heights_read(tile->file)))
      causes.ground.try_emplace(tile_words(*tile), moved);
  }
}

}  // namespace

bool is_read_of_survey(const ReadId& read) { return read.is(ground_read); }

std::string describe_changed_read(const ReadId& read) {
  if (read.is(file_read) || read.is(heights_read)) return read.name() + " changed";
  if (read.is(cover_read)) return "a landscape under it changed its layout";
  return "the roads on it changed";
}

ChangeCauses causes_in_world(const World& world, const ReceiptComparison& receipts, const AssetId& asset) {
  ChangeCauses causes;
  const std::vector<ReadId>& broken_reads = receipts.broken_reads(asset);
  for (const EditedBlock& block : edited_blocks(world, broken_reads))
    causes.ground[tile_words(*block.tile)].add(block.area);
  const bool read_edited_ground = !causes.ground.empty();
  // Where the finished ground moved, which a road or an edit of a tile must explain.
  Box moved;
  for (const ReadId& read : broken_reads) {
    const Box area = world.area_of(read);
    if (area.empty()) causes.others.push_back(describe_changed_read(read));
    if (!read.is(source_read)) moved.add(area);
  }
  if (moved.empty()) return causes;
  add_causes_in_roads(world, receipts, moved, asset, causes);
  if (!read_edited_ground) add_causes_in_tiles(world, receipts, moved, causes);
  if (causes.ground.empty()) causes.ground["the finished ground"] = moved;
  return causes;
}

}  // namespace bakewell
