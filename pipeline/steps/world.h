#pragma once

#include <map>
#include <string>
#include <vector>

#include "roads/network.h"
#include "roads/patch.h"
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
};

/// The manifests' roads and those of their networks' files, sorted by name.
std::vector<Declared<RoadSpec>> gather_roads(Build& build);

/// Joins, levels and surfaces the roads, leaving out those that must be refused until the rest stand.
void settle_roads(Build& build, World& world);

/// Carves the tiles, then meshes the roads and junctions on them.
void build_earthworks(Build& build, World& world);

/// The tasks that carve and publish each tile, with the ground that each covers.
std::vector<std::pair<Box, TaskGraph::Task>> add_carving(Build& build, World& world, TaskGraph& graph);

/// Every stage of the world in turn.
void build_world(Build& build, World& world);

}  // namespace bakewell
