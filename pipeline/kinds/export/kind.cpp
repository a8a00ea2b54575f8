#include "assets/asset_kind.h"
#include "assets/world_maker.h"
#include "kinds/export/engine_section.h"
#include "kinds/export/graph_export.h"
#include "kinds/export/terrain_export.h"
#include "kinds/landscape/spec.h"
#include "kinds/road/engine_form.h"
#include "kinds/road/engine_origin.h"
#include "kinds/road/spec.h"

namespace bakewell {
namespace {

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
      declarations.push_back(
          {.inputs = {{export_id("roads"), *engine.where}}, .reads_world = true, .lists_what_is_published = true});
    if (engine.where && engine.has_graph())
      declarations.push_back(
          {.inputs = {{lane_graph_id(), *engine.where}}, .reads_world = true, .lists_what_is_published = true});
  }
};

}  // namespace

const AssetKind& export_kind() {
  static const ExportKind kind;
  return kind;
}

}  // namespace bakewell
