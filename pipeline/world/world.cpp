#include "world/world.h"

#include <algorithm>

#include "core/cell_text.h"
#include "geometry/survey/region.h"
#include "world/reads.h"
#include "world/recorded_survey.h"

namespace bakewell {

std::vector<Piece> load_pieces(const BlobStore& blobs, const std::vector<StoredPiece>& pieces) {
  std::vector<Piece> loaded;
  loaded.reserve(pieces.size());
  for (const StoredPiece& piece : pieces) loaded.push_back(blobs.load<Piece>(piece.blob));
  return loaded;
}

RoadBed load_bed(const BlobStore& blobs, const std::vector<Hash>& pieces, const Box& within) {
  RoadBed bed;
  for (const Hash& piece : pieces) blobs.load<Piece>(piece).add_to(bed, within);
  return bed;
}

World::World(Engine& engine, const RoadStandards& road_standards) : standards(road_standards), terrain(engine) {
  lend_for_surveys(engine, *this);
  engine.provide(roads_read, [this](const std::string& name) {
    const auto found = paved_in_cell.find(parse_cell(name).value_or(Cell{}));
    return found == paved_in_cell.end() ? Hash{} : hash_values(found->second);
  });
}

void World::index_pieces() {
  for (const Road& road : network.roads)
    deepest_cut_or_fill_m_ = std::max(deepest_cut_or_fill_m_, road.design.cut_or_fill_m);
  for (const auto& entry : paved) {
    for (const StoredPiece& piece : entry.second.pieces) {
      piece_index_.add(piece.bounds);
      piece_blobs_.push_back(piece.blob);
      if (piece.is_tunnel) tunnel_pieces_.push_back(piece);
    }
  }
}

std::vector<Hash> World::pieces_in(const Box& area) const {
  std::vector<Hash> blobs;
  for (const int piece : piece_index_.overlapping(area)) blobs.push_back(piece_blobs_[piece]);
  std::sort(blobs.begin(), blobs.end());
  return blobs;
}

std::vector<StoredPiece> World::tunnels_near(const std::vector<StoredPiece>& pieces) const {
  std::vector<StoredPiece> near;
  for (const StoredPiece& tunnel : tunnel_pieces_) {
    const auto is_over_it = [&](const StoredPiece& piece) {
      return !piece.is_tunnel && piece.bounds.overlaps(tunnel.bounds);
    };
    if (std::any_of(pieces.begin(), pieces.end(), is_over_it)) near.push_back(tunnel);
  }
  return near;
}

void World::index_surfaces() {
  for (const auto& [id, surface] : paved) {
    for (const auto& [cell, hash] : surface.cells) paved_in_cell[cell].emplace_back(id, hash);
    if (surface.structure) structures_.push_back(&*surface.structure);
  }
}

CarveRules World::carve_rules() const {
  const RoadLimits& limits = standards.road_limits;
  return {limits.formation_m, limits.batter_percent, std::max(limits.cut_or_fill_m, deepest_cut_or_fill_m_)};
}

std::vector<Footing> World::footings_in(const Box& area) const {
  std::vector<Footing> found;
  for (const StoredStructure* structure : structures_) {
    if (!structure->bounds.overlaps(area)) continue;
    for (const Footing& footing : structure->facts.footings) {
      if (box_round(footing.outline).overlaps(area)) found.push_back(footing);
    }
  }
  return found;
}

std::vector<Box> World::holes_in(const Box& area) const {
  std::vector<Box> found;
  for (const StoredStructure* structure : structures_) {
    for (const Box& hole : structure->facts.holes) {
      if (hole.overlaps(area)) found.push_back(hole);
    }
  }
  return found;
}

const Road* World::find_road(const std::string& name) const {
  const auto found = std::lower_bound(network.roads.begin(), network.roads.end(), name,
                                      [](const Road& road, const std::string& key) { return road.name < key; });
  return found != network.roads.end() && found->name == name ? &*found : nullptr;
}

Box World::area_of(const ReadId& read) const {
  if (const auto block = terrain.block_named(read))
    return block->landscape->layout.block_bounds(block->tile->cell, block->block);
  const auto cell = parse_cell(read.name());
  if (cell && read.is(roads_read)) return box_of_cell(*cell, road_cell_m);
  if (cell && read.is(ground_read)) return box_of_cell(*cell, region_cell_m);
  return {};
}

}  // namespace bakewell
