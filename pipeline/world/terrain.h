#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/paths.h"
#include "core/text.h"
#include "engine/blob_cache.h"
#include "engine/engine.h"
#include "geometry/terrain/ground.h"
#include "geometry/terrain/height_format.h"
#include "geometry/terrain/tiles.h"

namespace bakewell {

inline constexpr IdKind landscape_id("landscape");
inline constexpr IdKind tile_id("tile");

enum class Stage { source, carved };

struct StoredTile {
  Hash blob;
  std::vector<Hash> blocks;
};

/// As it was read.
struct Tile {
  Subject subject;
  Cell cell;
  std::string file;
  std::optional<Hash> source;  ///< The blob of its heights. Nothing for a hole.
  std::optional<double> mean_z;
  Names more_files;               ///< Those beside its file, and the other rasters of a survey.
  bool marked_as_carved = false;  ///< Its file says that Bakewell wrote it.
};

// By the tile's id.
inline constexpr Index<Kept<Tile>> tiles_index{"tiles"};
/// Empty for a hole.
inline constexpr Index<std::optional<Kept<StoredTile>>> source_tiles_index{"source tiles"};

/// A rectangle of a landscape's samples, by the tiles that hold them.
struct TerrainWindow {
  Layout layout;
  Cell first;
  Cell size;
  std::map<Cell, Hash> tiles;  ///< Their blobs. A hole has none.
};

struct Landscape {
  std::string name;
  Layout layout;
  HeightRange extremes{infinity, -infinity};  ///< Of its source, where that is not 16-bit samples.

  AssetId id_of_tile(Cell cell) const { return tile_id(name + "/" + tile_suffix(cell)); }
  /// Row by row.
  std::vector<Cell> cells() const;
};

/// `heights_of` gives the blob of a tile, or nothing for a hole.
TerrainWindow window_of(const Layout& layout, Cell first, Cell size,
                        const std::function<std::optional<Hash>(Cell)>& heights_of);

/// What a read of terrain names. It is written `source:town/x3_y4/5_2`, or `carved:...`.
struct BlockName {
  const Landscape* landscape = nullptr;
  Cell tile;
  Cell block;
};

/// The project's own ground, as the graph has it. Orphans are never in it, so they can change no output.
/// A unit depends on the list of landscapes, on each tile that it asks for, and on the blocks round those that its
/// steps read.
class Terrain {
 public:
  explicit Terrain(Engine& engine);

  // For the units that read and carve it.

  void put_landscapes(std::vector<Landscape> all);
  void put_tile(Tile tile);
  void put_source(const AssetId& tile, std::optional<StoredTile> source);
  void put_carved(const AssetId& tile, StoredTile carved);

  const std::vector<Landscape>& landscapes() const;
  /// Null if there is none, or it cannot be read.
  const Landscape* find_landscape(std::string_view name) const;
  const Landscape& landscape_of(const AssetId& tile) const { return *find_landscape(folder_of(tile.name())); }
  /// The first that an area is on, or else the first of all. There must be one.
  const Landscape& landscape_under(const Box& area) const;
  /// Null if there is none.
  const Tile* find_tile(const AssetId& id) const;
  const Tile& tile(const Landscape& landscape, Cell cell) const { return *find_tile(landscape.id_of_tile(cell)); }
  /// Null for a hole.
  const StoredTile* stored(const Landscape& landscape, Cell cell, Stage stage) const;
  TerrainWindow window(const Landscape& landscape, Stage stage, Cell first, Cell size) const;
  std::vector<const Tile*> tiles_under(const Box& area) const;
  /// The bounds of those that have no heights.
  std::vector<Box> holes_under(const Box& area) const;

  /// The block that a read names, if it is one that exists.
  std::optional<BlockName> block_named(const ReadId& read) const;
  /// The ids of the tiles that those reads touch.
  AssetIds tiles_read(const std::vector<Read>& reads) const;
  std::shared_ptr<const HeightImage> heights(const Hash& tile_blob) { return decoded_.get(tile_blob); }
  void keep_in_memory(const Hash& tile_blob, HeightImage heights) { decoded_.keep(tile_blob, std::move(heights)); }

 private:
  friend class RecordedGround;

  void put_block_groups(Stage stage, const AssetId& tile, const std::vector<Hash>& blocks);
  /// For a caller that depends on each block that it uses.
  const StoredTile* stored_unrecorded(const Landscape& landscape, Cell cell, Stage stage) const;
  std::optional<BlockName> block_at(std::string_view name) const;

  Engine& engine_;
  BlobCache<HeightImage> decoded_;
};

/// For steps, which cannot reach the `Terrain` itself. The last few tiles stay in memory.
std::shared_ptr<const HeightImage> load_heights(StepContext& step, const Hash& tile_blob);
void keep_heights_in_memory(StepContext& step, const Hash& tile_blob, HeightImage heights);
HeightImage load_window(StepContext& step, const TerrainWindow& window);

/// Answers from the terrain, and records each block that it looks at, and where it found none, in a step's reads.
class RecordedGround : public Ground {
 public:
  RecordedGround(StepContext& step, Stage stage);

  std::vector<TerrainPoint> stack_at(Vec2 point) override;
  /// That of a point which it has given.
  const AssetId& id_of_tile(const TerrainPoint& point);

 private:
  /// Makes that tile the last.
  void move_to(const Landscape& landscape, Cell tile);

  Terrain& terrain_;
  const std::vector<Landscape>& landscapes_;
  Stage stage_;
  StepContext& step_;
  std::map<std::pair<int, Cell>, AssetId> tile_ids_;
  std::set<std::tuple<int, Cell, Cell>> blocks_read_;  ///< By landscape and tile.
  std::optional<Cell> last_cover_;
  std::vector<int> covering_;  ///< The landscapes that reach into that cell.
  const Landscape* last_landscape_ = nullptr;
  Cell last_tile_;
  std::optional<Cell> last_block_;
  std::shared_ptr<const HeightImage> last_heights_;  ///< Null for a hole.
};

}  // namespace bakewell
