#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/text.h"
#include "engine/blob_cache.h"
#include "engine/engine.h"
#include "engine/task_graph.h"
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

struct Tile {
  Subject subject;
  Cell cell;
  std::string file;
  std::optional<StoredTile> source;  ///< Nothing for a hole.
  std::optional<StoredTile> carved;
  std::optional<double> mean_z;
  std::optional<TaskGraph::Task> carving;  ///< The task that fills `carved`.
  Names more_files;                        ///< Those beside its file, and the other rasters of a survey.
  bool marked_as_carved = false;           ///< Its file says that Bakewell wrote it.
  bool looks_carved = false;               ///< Its source has the shape of its own roads. Known once it is carved.

  const std::optional<StoredTile>& at(Stage stage) const { return stage == Stage::source ? source : carved; }
};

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
  std::vector<Tile> tiles;
  HeightRange extremes{infinity, -infinity};  ///< Of its source, where that is not 16-bit samples.

  Tile& tile(Cell cell) { return tiles[layout.tile_index(cell)]; }
  const Tile& tile(Cell cell) const { return tiles[layout.tile_index(cell)]; }
  TerrainWindow window(Stage stage, Cell first, Cell size) const;
};

/// What a read of terrain names. It is written `source:town/x3_y4/5_2`, or `carved:...`.
struct BlockName {
  const Landscape* landscape = nullptr;
  const Tile* tile = nullptr;
  Cell block;
};

/// The project's own ground. Orphans are never in it, so they can change no output.
class Terrain {
 public:
  explicit Terrain(Engine& engine);

  /// The block that a read names, if it is one that exists.
  std::optional<BlockName> block_named(const ReadId& read) const;
  std::shared_ptr<const HeightImage> heights(const Hash& tile_blob) { return decoded_.get(tile_blob); }
  void keep_in_memory(const Hash& tile_blob, HeightImage heights) { decoded_.keep(tile_blob, std::move(heights)); }
  /// The ids of the tiles that those reads touch.
  AssetIds tiles_read(const std::vector<Read>& reads) const;
  std::vector<const Tile*> tiles_under(const Box& area) const;
  /// The first that an area is on, or else the first of all. There must be one.
  const Landscape& landscape_under(const Box& area) const;

  std::vector<Landscape> landscapes;

 private:
  std::optional<BlockName> block_at(std::string_view name) const;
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

 private:
  Terrain& terrain_;
  Stage stage_;
  StepContext& step_;
  std::optional<Cell> last_cover_;
  const Tile* last_tile_ = nullptr;
  Cell last_block_;
  std::shared_ptr<const HeightImage> last_heights_;
};

}  // namespace bakewell
