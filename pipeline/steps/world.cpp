#include "steps/world.h"

#include <algorithm>

#include "steps/carved_sources.h"
#include "steps/landscapes.h"
#include "steps/orphans.h"

namespace bakewell {

std::vector<Piece> load_pieces(const Build& build, const std::vector<StoredPiece>& pieces) {
  std::vector<Piece> loaded;
  loaded.reserve(pieces.size());
  for (const StoredPiece& piece : pieces) loaded.push_back(from_bytes<Piece>(build.engine.blobs().get(piece.blob)));
  return loaded;
}

void World::index_pieces() {
  for (const auto& entry : paved) {
    for (const StoredPiece& piece : entry.second.pieces) {
      piece_index_.add(piece.bounds);
      piece_blobs_.push_back(piece.blob);
    }
  }
}

std::vector<Hash> World::pieces_in(const Box& area) const {
  std::vector<Hash> blobs;
  for (const int piece : piece_index_.overlapping(area)) blobs.push_back(piece_blobs_[piece]);
  std::sort(blobs.begin(), blobs.end());
  return blobs;
}

RoadBed bed_of(const Build& build, const std::vector<Hash>& pieces, const Box& within) {
  RoadBed bed;
  for (const Hash& piece : pieces) from_bytes<Piece>(build.engine.blobs().get(piece)).add_to(bed, within);
  return bed;
}

void settle_world(Build& build, World& world) {
  read_landscapes(build, world.terrain);
  check_orphans(build, world.terrain);
  check_carved_sources(build, world.terrain);
  settle_roads(build, world);
  world.index_pieces();
}

}  // namespace bakewell
