#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/network_source.h"
#include "geometry/meshes/lod_layout.h"
#include "geometry/roads/plan/road.h"
#include "kinds/cell/spec.h"
#include "manifest/project.h"
#include "manifest/setting.h"

namespace bakewell {

inline constexpr IdKind network_id("network");
inline constexpr IdKind export_id("export");

/// The keys of a road, each of which may be left out.
struct RoadKeys {
  std::optional<std::string> type;
  std::vector<DrawnPoint> points;
  std::optional<RoadShape> shape;
  std::optional<bool> closed;
  std::optional<bool> one_way;
  std::optional<bool> bridge;
  std::optional<bool> roundabout;
  std::optional<double> speed_kph;
  std::optional<int> priority;
  std::optional<double> max_gradient_percent;
  std::optional<std::string> street;
  std::optional<bool> tunnel;
  std::optional<int> layer;
  SectionChanges section;
  std::optional<std::vector<CrossingSpec>> crossings;
  std::optional<SpeedUnit> speed_unit;
  std::optional<Modes> modes;
  std::map<Control, std::vector<Vec2>> signs;

  void lay_over(RoadSpec& road) const;
};

/// A change to one road or street of a network.
struct RoadEdit {
  std::string target;
  Location where;
  bool skips = false;
  RoadKeys keys;
};

struct NetworkSpec {
  NetworkSource file;
  std::vector<RoadEdit> edits;
};

struct RoadExportSpec {
  LodLayout layout = LodLayout::nodes;
  int levels = 3;
  bool collision = true;
  std::map<std::string, std::string> materials;  ///< The studio's name for each of Bakewell's.
};

/// The form in which roads and junctions go to an engine, if any. It is in `Project::contents`.
struct RoadExports {
  std::optional<RoadExportSpec> spec;
  bool merges_by_tile = false;
  std::optional<Vec2> origin;  ///< The place in the world that is to lie at the engine's origin.
  bool has_placements = false;
  std::optional<CellSpec> cells;
  bool has_graph_file = false;    ///< `engine/graph.json`.
  bool has_world_graph = false;   ///< The one beside the cells, in their axes.
  std::optional<Location> where;  ///< Of the manifest's `engine`.

  bool has_graph() const { return has_graph_file || has_world_graph; }
};

inline const RoadStandards& road_standards(const Project& project) {
  return project.rules.standards.get<RoadStandards>();
}

std::optional<double> read_speed_kph(Settings& keys);
void read_road(Settings& keys, const Project& project, RoadSpec& road);
void read_network(Settings& keys, const Project& project, NetworkSpec& network);
void read_modes(const Setting& setting, Modes& modes);
/// A network with the preset leaves railways to any other that takes them from the same file.
void share_out_railways(Project& project);
void check_road_names(const Project& project, Findings& mistakes);
/// As `resolve_reference`. A network's roads and streets are known only once its file is read, so such names pass.
/// Returns whether it is to be taken for a street's.
bool resolve_road_or_street(const Project& project, std::string& name, const Subject& referrer, Findings& mistakes);

}  // namespace bakewell
