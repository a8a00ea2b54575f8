#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/box_index.h"
#include "core/finding.h"
#include "core/text.h"
#include "geometry/terrain/height_format.h"

// What manifests declare. A spec holds no file or line, so moving it about in a manifest rebuilds nothing.

namespace bakewell {

template <class Spec>
struct Declared {
  Subject subject;
  std::string name;
  Spec spec;
};

/// One form in which a landscape goes to an engine.
struct TerrainExportSpec {
  enum class Engine { any, unreal, unity, godot };
  enum class Format { png, r16, exr };

  std::string name;
  Engine engine = Engine::any;
  Format format = Format::png;
  std::optional<int> tile_size;  ///< Nothing for one file.
  bool shared_edges = true;
  bool flip_y = false;
  std::optional<HeightRange> range;

  const char* format_name() const { return format == Format::png ? "png" : format == Format::r16 ? "r16" : "exr"; }
};

enum class LodLayout { nodes, linked, files };

inline constexpr std::array<const char*, 3> layout_names{"nodes", "linked", "files"};

struct RoadExportSpec {
  LodLayout layout = LodLayout::nodes;
  int levels = 3;
  bool collision = true;
  std::map<std::string, std::string> materials;  ///< The studio's name for each of Bakewell's.
};

/// What a manifest's `engine` asks for.
struct EngineSpec {
  std::optional<RoadExportSpec> roads;
  bool graph = false;
};

struct LandscapeSpec {
  std::string tile_pattern;  ///< With {x} and {y}; empty where there is one `heightmap`.
  std::string heightmap;
  Cell grid;
  int tile_size = 505;
  bool shared_edges = true;
  bool rows_count_up = false;   ///< Tile 0 is at the bottom of the picture that the files make.
  std::optional<Cell> samples;  ///< Of ground, where the last tiles are padded.
  std::optional<double> spacing_m;
  std::optional<Vec2> origin;
  HeightFormat format;
  Names layer_patterns;
  std::vector<TerrainExportSpec> exports;

  Cell samples_in_tiles() const {
    const int shared = int{shared_edges};
    return {grid.x * (tile_size - shared) + shared, grid.y * (tile_size - shared) + shared};
  }
};

struct TileSpec {
  std::string parent;
  Cell cell;
  std::string file;
};

struct DrawnPoint {
  Vec2 at;
  std::optional<double> z;
};

enum class RoadShape { spline, polyline };

struct RoadSpec {
  std::string type;
  std::vector<DrawnPoint> points;
  RoadShape shape = RoadShape::spline;
  bool closed = false;
  bool one_way = false;
  bool bridge = false;
  bool roundabout = false;
  std::optional<double> speed_kph;
  int priority = 0;
  std::optional<double> max_gradient_percent;
};

/// How a source's coordinates become the landscape's metres.
struct PointUnits {
  double to_metres = 1;
  bool flip_y = false;

  DrawnPoint convert(DrawnPoint point) const {
    if (point.z) point.z = *point.z * to_metres;
    return {{point.at.x * to_metres, (flip_y ? -point.at.y : point.at.y) * to_metres + 0.0}, point.z};
  }
};

struct NetworkSpec {
  std::string source;
  std::string type_from = "type";
  std::map<std::string, std::string> types;  ///< A road type or `skip`, for a property's value or `default`.
  RoadShape shape = RoadShape::polyline;
  bool pin_heights = false;
  PointUnits units;
};

struct MeshSpec {
  std::string source;
  Names level_sources;  ///< Level 1 and on, where each level is a file of its own.
  Names nodes;
  std::vector<double> ratios;  ///< Of each level's triangles to level 0's. Empty for the authored levels.
  std::string match;
  LodLayout layout = LodLayout::nodes;
  std::map<int, Names> drop_bones;
  bool publish = true;
  std::optional<int> engine_lods;
  std::optional<int> max_texture_size;
};

struct OutfitSpec {
  std::string mesh;
  std::vector<int> lod_map;
  Location where;
};

struct IkSpec {
  Names chain;
  std::string target_bone;
  std::string target_prop;
  Location where;
};

struct CharacterSpec {
  std::string body;
  std::vector<OutfitSpec> outfits;
  std::optional<int> forced_lod;
  std::vector<IkSpec> ik;
};

enum class RootYaw { report, strip, keep };

struct ClipSpec {
  std::string source;
  std::string name;
  RootYaw root_yaw = RootYaw::report;
};

/// Points that are written in the manifest, or else in a file.
struct PointSource {
  std::vector<DrawnPoint> points;
  std::string file;
  PointUnits units;
};

struct StopSpec {
  std::string name;
  Vec2 at;
  double wait_s = 0;
};

struct HoldSpec {
  std::string waits_for;
  std::optional<double> range_m;
  std::optional<double> half_angle_deg;
  std::optional<double> cycle_s;
  std::optional<double> timeout_s;
  std::optional<double> release_after_m;
};

struct RouteSpec {
  PointSource source;
  Names along;
  bool closed = false;
  double spacing_m = 12;
  double tolerance_m = 0.05;
  bool off_road = false;
  std::vector<StopSpec> stops;
  std::vector<HoldSpec> holds;
};

struct PlacementSpec {
  PointSource source;
  std::string mesh;
};

struct BakeSpec {
  Box region;
  std::string along_route;  ///< With `width_m`, a corridor in place of `region`.
  double width_m = 0;
  Names inputs;
  Names run;
  Names files;
  std::optional<double> timeout_s;
};

}  // namespace bakewell
