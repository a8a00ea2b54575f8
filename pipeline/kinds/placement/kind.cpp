#include "assets/asset_kind.h"
#include "core/json.h"
#include "kinds/mesh/spec.h"
#include "kinds/placement/build.h"
#include "kinds/placement/facts.h"
#include "world/recorded_survey.h"

namespace bakewell {
namespace {

void read_placement(Settings& keys, const Project& /*project*/, PlacementSpec& placement) {
  keys.require_one_of({"points", "source"});
  placement.source = read_point_source(keys);
  keys["mesh"].read(placement.mesh);
}

class PlacementKind : public AssetKind {
 public:
  std::vector<IdTraits> ids() const override {
    return {{.kind = placement_id, .needs_world = true, .goes_stale = true}};
  }

  std::vector<Section> sections() const override {
    return {named_section<PlacementSpec>("placements", placement_id, read_placement)};
  }

  void describe(const Build& build, const Asset& asset, Json& facts) const override {
    const auto* placement = std::any_cast<PlacementFacts>(&asset.facts);
    if (placement == nullptr) return;
    const std::string& mesh = build.project.find<PlacementSpec>(asset.subject.asset.name())->spec.mesh;
    facts.update({{"points", placement->point_count}, {"mesh", mesh.empty() ? Json() : Json(mesh_id(mesh).text())}});
  }

  void resolve(Project& project, Findings& mistakes) const override {
    for (auto& placement : project.edit_declared<PlacementSpec>())
      resolve_reference<MeshSpec>(project, mesh_id, placement.spec.mesh, placement.subject, mistakes);
  }

  void declare(const Project& project, std::vector<Declaration>& declarations) const override {
    for (const auto& placement : project.declared<PlacementSpec>()) {
      const AssetIds mesh = placement.spec.mesh.empty() ? AssetIds{} : AssetIds{mesh_id(placement.spec.mesh)};
      declarations.push_back(
          {.inputs = {placement.subject, files_of(project, placement.spec.source), mesh},
           .build = [&placement](Build& build, Asset& asset) { build_placement(build, placement, asset); },
           .cost = Cost{},
           .reads_world = true,
           .areas_read = [&placement](Build& build) { return ground_around(placement_places(build, placement)); }});
    }
  }
};

}  // namespace

const AssetKind& placement_kind() {
  static const PlacementKind kind;
  return kind;
}

}  // namespace bakewell
