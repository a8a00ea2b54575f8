#pragma once

#include <map>
#include <string>
#include <vector>

#include "geometry/roads/network/records.h"
#include "geometry/roads/surface/defects.h"
#include "geometry/roads/surface/patch.h"
#include "geometry/structures/form.h"
#include "world/terrain.h"

namespace bakewell {

struct StoredPiece {
  Hash blob;
  Box bounds;
  bool is_tunnel = false;
  double cut_or_fill_m = 0;
};

inline StoredPiece store_piece(const Piece& piece, StepContext& step) {
  return {step.store(to_bytes(piece)), piece.bounds(), piece.structure == Structure::tunnel, piece.cut_or_fill_m};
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
  Defects defects;
};

/// The top surface of one road or junction.
struct Paved {
  std::vector<StoredPiece> pieces;
  FootwayGap footway_gap;
  std::optional<Junction> junction;  ///< If it is no road.
};

/// What is known of one once it is meshed.
struct FinishedPaving {
  std::optional<StoredStructure> structure;
  std::vector<StoredCell> engine_cells;  ///< Where roads are to be merged by tile.
};

/// A road that has its place and its height.
struct SettledRoad {
  const Road* road = nullptr;
  const std::vector<double>* centre_z = nullptr;  ///< At each frame.
  const std::vector<NamedIntersection>* intersections = nullptr;
};

struct KeptRoad {
  Kept<Road> road;
  Kept<std::vector<double>> centre_z;
  Kept<std::vector<NamedIntersection>> intersections;
};

/// By name.
inline constexpr Index<KeptRoad> settled_roads_index{"settled roads"};
/// By the id of a road or a junction.
inline constexpr Index<Kept<Paved>> paved_index{"paved"};

/// The ground and all that is built on it, as the graph has them. It holds nothing itself, so a unit depends on just
/// the roads, squares and tiles that it asks for. The units of the world fill it in two stages:
///
/// - *Settled*: the source terrain is read, and every road and junction has its surface.
/// - *Finished*: the tiles are carved and the roads are meshed. It can then be surveyed.
class World {
 public:
  World(Engine& engine, const RoadStandards& road_standards);

  // For the units that make it.

  void put_road(Road road, std::vector<double> centre_z, std::vector<NamedIntersection> intersections);
  void put_paved(const AssetId& id, Paved paved);
  /// `cells` have the hash of its surface in each square of `road_cell_m`.
  void put_finished(const AssetId& id, const FinishedPaving& finished, const std::vector<std::pair<Cell, Hash>>& cells);

  // Once it is settled.

  /// Nothing if there is none, or it was refused.
  std::optional<SettledRoad> find_road(const std::string& name) const;
  /// The same with no heights, which the unit then does not depend on. There must be such a road.
  SettledRoad road_in_plan(const std::string& name) const;
  /// Stands for all that `road_in_plan` gives, and takes no time.
  Hash hash_of_plan(const std::string& name) const;
  /// The roads that people know by that name, in any letter case. Sorted.
  Names roads_of_street(const std::string& street) const;
  /// Sorted. A unit that goes through all of these runs again after any edit of any road.
  Names all_roads() const;
  AssetIds all_paved() const;
  /// Null if there is none.
  const Paved* find_paved(const AssetId& id) const;

  CarveRules carve_rules() const;
  /// The blobs of the pieces that come into an area, sorted.
  std::vector<Hash> pieces_in(const Box& area) const;
  /// The pieces that may carve an area of ground with that spacing, and their owners. They are in the order of their
  /// blobs.
  std::vector<std::pair<AssetId, StoredPiece>> pieces_carving(const Box& area, double spacing_m) const;
  /// The pieces of tunnels that come into an area, likewise.
  std::vector<StoredPiece> tunnels_in(const Box& area) const;
  /// Those that come under or near some others.
  std::vector<StoredPiece> tunnels_near(const std::vector<StoredPiece>& pieces) const;

  // Once it is finished.

  /// Null if it has neither a structure nor cells for an engine.
  const FinishedPaving* find_finished(const AssetId& id) const;
  /// The roads and junctions in a square of `road_cell_m`, each with the hash of its surface there. Sorted.
  std::vector<std::pair<AssetId, Hash>> paved_in(Cell cell) const;
  /// Those that come into an area, with their roads, in order.
  std::vector<std::pair<AssetId, const StoredStructure*>> structures_in(const Box& area) const;
  std::vector<Footing> footings_in(const Box& area) const;
  std::vector<Box> holes_in(const Box& area) const;

  /// The ground that a read is of. Empty for one that has no place, such as a file.
  Box area_of(const ReadId& read) const;

  const RoadStandards& standards;
  Terrain terrain;

 private:
  Graph& graph_;
  KeptValues& values_;
};

}  // namespace bakewell
