#pragma once

#include <map>
#include <string>
#include <vector>

#include "geometry/roads/network/network.h"
#include "geometry/roads/profile/headroom.h"
#include "geometry/roads/surface/patch.h"
#include "geometry/structures/form.h"
#include "world/terrain.h"

namespace bakewell {

struct StoredPiece {
  Hash blob;
  Box bounds;
  bool is_tunnel = false;
};

inline StoredPiece store_piece(const Piece& piece, StepContext& step) {
  return {step.store(to_bytes(piece)), piece.bounds(), piece.structure == Structure::tunnel};
}

std::vector<Piece> load_pieces(const BlobStore& blobs, const std::vector<StoredPiece>& pieces);
/// The parts of those stored pieces that come into an area.
RoadBed load_bed(const BlobStore& blobs, const std::vector<Hash>& pieces, const Box& within);

/// The part of a road or junction that lies on one tile, in its form for an engine.
struct StoredCell {
  std::string landscape;
  Cell tile;
  Box bounds;
  Hash blob;
};

/// What carries or lines one road.
struct StoredStructure {
  Hash form;
  Box bounds;
  StructureFacts facts;
  std::optional<StoredPiece> cover;  ///< What stands in for the terrain wherever it is higher.
};

/// The top surface of one road or junction.
struct Paved {
  Subject subject;
  std::vector<StoredPiece> pieces;
  FootwayGap footway_gap;
  std::vector<Read> reads;          ///< Of the source terrain.
  std::vector<Headroom> headrooms;  ///< Over each road that it bridges.
  std::optional<TunnelRoof> roof;
  std::vector<std::pair<Cell, Hash>> cells;  ///< Known once it is meshed.
  std::vector<StoredCell> engine_cells;      ///< Likewise, where roads are to be merged by tile.
  std::optional<StoredStructure> structure;  ///< Likewise.
};

/// The ground and all that is built on it. It is filled in two stages:
///
/// - *Settled*: the source terrain is read, and every road has its place and height. Then `index_pieces` is called.
/// - *Finished*: the tiles are carved and the roads are meshed. Then `index_surfaces` is called, and it can be
/// surveyed.
class World {
 public:
  World(Engine& engine, const RoadStandards& road_standards);

  void index_pieces();
  void index_surfaces();

  /// The blobs of the pieces that come into an area, sorted.
  std::vector<Hash> pieces_in(const Box& area) const;
  /// Those of tunnels that come under or near some others.
  std::vector<StoredPiece> tunnels_near(const std::vector<StoredPiece>& pieces) const;
  CarveRules carve_rules() const;
  /// Of the structures that are finished, those that come into an area.
  std::vector<Footing> footings_in(const Box& area) const;
  std::vector<Box> holes_in(const Box& area) const;
  /// Null if there is none, or it was refused.
  const Road* find_road(const std::string& name) const;
  /// The ground that a read is of. Empty for one that has no place, such as a file.
  Box area_of(const ReadId& read) const;

  const RoadStandards& standards;
  Terrain terrain;
  Network network;
  std::vector<Road> refused;                  ///< As they were drawn. One whose points make no road has no plan.
  std::vector<std::vector<double>> centre_z;  ///< For each road of the network, at each frame.
  std::map<AssetId, Paved> paved;
  /// The roads and junctions in each square, each with the hash of its surface there.
  std::map<Cell, std::vector<std::pair<AssetId, Hash>>> paved_in_cell;

 private:
  double deepest_cut_or_fill_m_ = 0;  ///< That any road is allowed.
  BoxIndex piece_index_{256};
  std::vector<Hash> piece_blobs_;
  std::vector<StoredPiece> tunnel_pieces_;
  std::vector<const StoredStructure*> structures_;
};

}  // namespace bakewell
