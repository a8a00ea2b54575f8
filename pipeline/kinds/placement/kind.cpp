#include "assets/asset_kind.h"
#include "core/json.h"
#include "kinds/mesh/spec.h"
#include "kinds/placement/build.h"
#include "kinds/placement/facts.h"
#include "kinds/placement/instances.h"
#include "kinds/road/spec.h"
#include "report/presenter.h"
#include "report/world_lines.h"
#include "sources/map_files.h"

namespace bakewell {
namespace {

void read_roadside(Settings& keys, PlacementSpec& placement) {
  using Sides = decltype(placement.spacing.sides);
  keys["along"].read(placement.along);
  if (keys["along"] && placement.along.empty())
    keys["along"].reject("`along` names no road.", "List roads or streets.");
  for (std::string& road : placement.along) road = bare_name(road_id, road);
  (keys["along"] ? keys.required("every", "30") : keys["every"]).read(placement.spacing.every_m, {0.5, 10'000});
  keys["side"].choose(placement.spacing.sides,
                      {{"both", Sides{true, true}}, {"left", Sides{true, false}}, {"right", Sides{false, true}}});
  keys["offset"].read(placement.spacing.offset_m, {0, 100});
  for (const std::string key : {"every", "side", "offset"}) {
    if (keys[key] && !keys["along"]) keys[key].reject("`" + key + "` goes with `along`.", "Remove it.");
  }
}

void read_placement(Settings& keys, const Project& /*project*/, PlacementSpec& placement) {
  keys.require_one_of({"points", "source", "along"});
  placement.source = read_point_source(keys);
  for (const Setting& tag : keys["where"].entries()) tag.read(placement.source.where[tag.key()]);
  if (keys["where"] && !is_vector_map(placement.source.file))
    keys["where"].reject("`where` picks points by their tags, so it needs a map as its `source`.",
                         "Remove it, or give a map or GeoJSON.");
  read_roadside(keys, placement);
  keys["mesh"].read(placement.mesh);
  keys["collision"].read(placement.collides);
  keys["on_road"].read(placement.is_meant_on_road);
}

class PlacementKind : public AssetKind, public Presenter {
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
    const std::string& mesh = build.project().find<PlacementSpec>(asset.subject.asset.name())->spec.mesh;
    facts.update({{"points", placement->point_count}, {"mesh", mesh.empty() ? Json() : Json(mesh_id(mesh).text())}});
  }

  void resolve(Project& project, Findings& mistakes) const override {
    for (auto& placement : project.edit_declared<PlacementSpec>()) {
      resolve_reference<MeshSpec>(project, mesh_id, placement.spec.mesh, placement.subject, mistakes);
      for (std::string& name : placement.spec.along) {
        if (resolve_road_or_street(project, name, placement.subject, mistakes)) placement.spec.streets.push_back(name);
      }
    }
  }

  void declare(const Project& project, std::vector<Declaration>& declarations) const override {
    for (const auto& placement : project.declared<PlacementSpec>()) {
      const PlacementSpec& spec = placement.spec;
      const AssetIds mesh = spec.mesh.empty() ? AssetIds{} : AssetIds{mesh_id(spec.mesh)};
      AssetIds roads;
      for (const std::string& name : spec.along) {
        if (!contains(spec.streets, name)) roads.push_back(road_id(name));
      }
      declarations.push_back({.inputs = {placement.subject, files_of(project, spec.source), mesh, roads},
                              .entry = to_bytes(placement),
                              .reads_facts_of = mesh,
                              .cost = Cost{},
                              .reads_world = true});
    }
  }

  void build(Build& build, Asset& asset, const std::string& entry) const override {
    build_placement(build, from_bytes<Declared<PlacementSpec>>(entry), asset);
  }

  std::vector<Box> areas_read(Build& build, const AssetId& asset) const override {
    return ground_of_placement(build, *build.project().find<PlacementSpec>(asset.name()));
  }

  void exhibit(Build& /*build*/, const Asset& asset, ExhibitWriter& writer) const override {
    const auto* facts = std::any_cast<PlacementFacts>(&asset.facts);
    if (facts == nullptr) return;
    std::vector<Vec3> points;
    for (const Seat& seat : facts->seats) points.push_back(at_height(seat.at, seat.surface.value().z));
    writer.fields.update(
        {{"props", points.size()}, {"seats", writer.attach_json(Shelf::lines, {{"points", points_json(points)}})}});
  }

  void add_to_preview(Build& build, Preview& preview) const override { add_placements_to_preview(build, preview); }
};

}  // namespace

const AssetKind& placement_kind() {
  static const PlacementKind kind;
  return kind;
}

}  // namespace bakewell
