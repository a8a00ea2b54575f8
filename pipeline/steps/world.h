#pragma once

#include <map>
#include <string>
#include <vector>

#include "geometry/roads/network.h"
#include "geometry/roads/patch.h"
#include "steps/build.h"
#include "steps/terrain.h"

namespace bakewell {

struct StoredPiece {
  Hash blob;
  Box bounds;
};

/// The top surface of one road or junction.
struct Paved {
  Subject subject;
  std::vector<StoredPiece> pieces;
  FootwayGap footway_gap;
  std::vector<Read> reads;                   ///< Of the source terrain.
  std::vector<std::pair<Cell, Hash>> cells;  ///< Known once it is meshed.
};

/// The ground and all that is built on it. Each stage fills in more.
struct World {
  explicit World(Engine& engine) : terrain(engine) {}

  Terrain terrain;
  Network network;
  std::vector<std::vector<double>> centre_z;        ///< For each road of the network, at each rib.
  std::map<std::string, Paved> paved;               ///< By asset id.
  std::map<Cell, std::vector<Read>> paved_in_cell;  ///< Asset ids, each with the hash of its surface there.

  /// Call once `paved` has all its pieces.
  void index_pieces();
  /// The blobs of the pieces that come into an area, sorted.
  std::vector<Hash> pieces_in(const Box& area) const;

 private:
  BoxIndex piece_index_{256};
  std::vector<Hash> piece_blobs_;
};

std::vector<Piece> load_pieces(const Build& build, const std::vector<StoredPiece>& pieces);
/// The parts of those stored pieces that come into an area.
RoadBed bed_of(const Build& build, const std::vector<Hash>& pieces, const Box& within);

/// The manifests' roads and those of their networks' files, sorted by name.
std::vector<Declared<RoadSpec>> gather_roads(Build& build);

/// Joins, levels and surfaces the roads, leaving out those that must be refused until the rest stand.
void settle_roads(Build& build, World& world);

/// Reads the terrain, and settles the roads on it.
void settle_world(Build& build, World& world);

/// Carves the wanted tiles and those under the wanted roads and junctions, then meshes these on them.
void build_earthworks(Build& build, World& world, const Wanted& wanted);

/// Adds the tasks that carve and publish tiles, each when it is first asked for.
class Carving {
 public:
  Carving(Build& build, World& world, TaskGraph& graph);

  TaskGraph::Task task_for(Landscape& landscape, Tile& tile);
  std::vector<TaskGraph::Task> tasks_under(const Box& area);

 private:
  Build& build_;
  World& world_;
  TaskGraph& graph_;
  std::map<const Tile*, TaskGraph::Task> tasks_;
};

}  // namespace bakewell
