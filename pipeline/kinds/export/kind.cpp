#include <fmt/format.h>

#include "assets/asset_kind.h"
#include "assets/world_maker.h"
#include "geometry/roads/surface/road_mesh.h"
#include "geometry/structures/form.h"
#include "kinds/export/graph_export.h"
#include "kinds/export/terrain_export.h"
#include "kinds/landscape/spec.h"
#include "kinds/mesh/spec.h"
#include "kinds/road/engine_form.h"
#include "kinds/road/engine_origin.h"
#include "kinds/road/spec.h"

namespace bakewell {
namespace {

void read_road_export(Settings& keys, const Project& project, RoadExportSpec& roads) {
  keys["lods"].read(roads.levels, {1, 4});
  read_layout(keys["layout"], roads.layout);
  keys["collision"].read(roads.collision);
  keys["materials"].takes_other_keys().read_map([&](Settings& materials) {
    Names ours{"carriageway", "kerb", "footway", "verge", paved_verge_material, "skirt", "marking"};
    ours.insert(ours.end(), member_names.begin(), member_names.end());
    for (const auto& entry : road_standards(project).road_types) {
      if (!entry.second.surface.empty()) ours.push_back("carriageway_" + entry.second.surface);
    }
    for (const auto& entry : project.rules.standards.get<TagTable>().surfaces) {
      if (entry.second != "asphalt") ours.push_back("carriageway_" + entry.second);
    }
    sort_unique(ours);
    for (const std::string& name : ours) {
      if (materials[name]) materials[name].read(roads.materials[name]);
    }
  });
}

void read_engine(Settings& keys, const Project& project, RoadExports& exports) {
  const Setting roads = keys["roads"];
  bool wanted = roads.is_map();
  if (!wanted) roads.read(wanted);
  RoadExportSpec spec{project.contents.get<MeshContext>().layout};
  if (roads.is_map()) {
    roads.read_map([&](Settings& road_keys) {
      read_road_export(road_keys, project, spec);
      road_keys["merge"].choose(exports.merges_by_tile, {{"none", false}, {"tile", true}});
    });
  }
  if (const auto origin = keys["origin"].numbers(2, 2, "[680000, -5546000]"); !origin.empty())
    exports.origin = {origin[0], origin[1]};
  if (wanted) exports.spec = spec;
  exports.has_placements = wanted;
  keys["placements"].read(exports.has_placements);
  keys["graph"].read(exports.has_graph);
}

void read_engine_section(const Setting& section, Project& project) {
  if (!section) return;
  auto& engine = project.contents.edit<RoadExports>();
  if (engine.where)
    return section.reject(fmt::format("`engine` is already given at {}:{}.", engine.where->file, engine.where->line),
                          "Merge the two.");
  engine.where = section.subject().where;
  section.read_map([&](Settings& keys) { read_engine(keys, project, engine); });
}

class ExportKind : public AssetKind, public WorldMaker {
 public:
  std::vector<IdTraits> ids() const override {
    return {{.kind = export_id, .needs_world = true}, {.kind = graph_id, .needs_world = true}};
  }

  std::vector<Section> sections() const override { return {{"engine", read_engine_section}}; }

  void follow_indexes(Graph& graph) const override { follow_lane_graph_parts(graph); }

  void prepare_lists(Build& build, const Wanted& is_declared) const override {
    update_lane_graph_parts(build, is_declared);
  }

  void build(Build& build, Asset& asset, const std::string& entry) const override {
    if (asset.subject.asset.is(graph_id)) return export_graph(build, asset);
    if (entry.empty()) return export_merged_roads(build, asset);
    const auto [landscape, spec] = from_bytes<std::pair<std::string, TerrainExportSpec>>(entry);
    export_terrain(build, landscape, spec, asset);
  }

  void declare(const Project& project, std::vector<Declaration>& declarations) const override {
    for (const auto& landscape : project.declared<LandscapeSpec>()) {
      for (const TerrainExportSpec& spec : landscape.spec.exports) {
        const Subject subject{export_id(landscape.name + "/" + spec.name), landscape.subject.where};
        declarations.push_back({.inputs = {.subject = subject, .needs = {landscape.subject.asset}},
                                .entry = to_bytes(landscape.name, spec),
                                .reads_world = true});
      }
    }
    const auto& engine = project.contents.get<RoadExports>();
    if (engine.where && engine.merges_by_tile)
      declarations.push_back({.inputs = {{export_id("roads"), *engine.where}},

                              .reads_world = true,
                              .lists_what_is_published = true});
    if (engine.where && engine.has_graph)
      declarations.push_back({.inputs = {{graph_id("roads"), *engine.where}},

                              .reads_world = true,
                              .lists_what_is_published = true});
  }
};

}  // namespace

const AssetKind& export_kind() {
  static const ExportKind kind;
  return kind;
}

}  // namespace bakewell
