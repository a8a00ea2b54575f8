#include "kinds/road/meshing.h"

#include <algorithm>
#include <cmath>

#include "core/json.h"
#include "geometry/roads/markings/zebras.h"
#include "geometry/roads/plan/frames.h"
#include "kinds/road/auditing.h"
#include "kinds/road/cell_paving.h"
#include "kinds/road/engine_form.h"
#include "kinds/road/engine_origin.h"
#include "kinds/road/facts.h"
#include "kinds/road/mesh_step.h"
#include "kinds/road/road_file.h"
#include "kinds/road/settling/surface_units.h"
#include "kinds/road/signals.h"
#include "kinds/road/sources.h"
#include "kinds/road/structures.h"

namespace bakewell {
namespace {

constexpr UnitKind mesh_unit{"road mesh", true};
constexpr double cost_us_a_metre = 15;
constexpr double carved_area_step_m = 16;

/// In round figures, so that an edit seldom moves it, and with it every vertex.
Vec3 pivot_near(Vec2 place, double z) { return {round_to(place.x, 1), round_to(place.y, 1), round_to(z, 1.0 / 64)}; }

/// Outwards. It is in the list of all assets, which a small edit should leave as it is.
Box rounded_out(const Box& area) {
  Box rounded = box_of_cell(cell_at(area.low, carved_area_step_m), carved_area_step_m);
  rounded.add(box_of_cell(cell_at(area.high, carved_area_step_m), carved_area_step_m));
  return rounded;
}

std::optional<StructureJob> plan_structure_of(Build& build, const Road& road) {
  if (!has_structure(road)) return std::nullopt;
  Round round = Round::last(build.graph);
  std::vector<const Junction*> junctions = RoadView(build, round).junctions(road.name);
  std::sort(junctions.begin(), junctions.end(), [](const Junction* a, const Junction* b) { return a->name < b->name; });
  return plan_structure(build.world(), road, junctions);
}

/// Meshes one road or junction, and adds its asset.
class PavingMesher {
 public:
  PavingMesher(Build& build, const AssetId& id, const Paved& paved)
      : build_(build), world_(build.world()), id_(id), paved_(paved), marks_(marks_on(build, id)) {}

  void mesh_junction(const Junction& junction) && {
    const SettledRoad major = world_.find_road(junction.roads.front()).value();
    const RoadFrames& frames = major.road->plan.frames;
    const auto nearest = std::min_element(frames.begin(), frames.end(), [&](const Frame& a, const Frame& b) {
      return distance(a.at, junction.position) < distance(b.at, junction.position);
    });
    const double z = major.centre_z->at(nearest - frames.begin());
    const JunctionSummary summary{junction.name, junction.kind, at_height(junction.position, z), junction.roads,
                                  signals_of(world_, junction)};
    take(run_junction_meshing(build_, summary, recipe_of_surface(world_, paved_.pieces, marks_),
                              pivot_near(junction.position, z)));
    append(product_.files, export_road(build_, id_, "junctions/" + junction.name, paved_.pieces, marks_, finished_));
    put_road_in_cells(build_, id_, paved_.pieces, marks_);

    Asset asset{{.subject = {id_, declared_road(build_, junction.roads.back()).subject.where}}};
    for (const std::string& road : junction.roads) asset.uses.push_back(road_id(road));
    add(std::move(asset));
  }

  void mesh_road(const SettledRoad& settled) && {
    const Road& road = *settled.road;
    const RoadStandards& standards = world_.standards;
    Asset asset = declared_road(build_, road.name);
    paint_zebras(road.plan.crossings, standards.crossings, marks_);
    const Vec3 pivot = pivot_near(road.plan.frames.front().at, settled.centre_z->front());
    side_by_side({[&] { mesh_surface_of_road(settled, pivot); },
                  [&] { put_road_in_cells(build_, id_, paved_.pieces, marks_); }});
    append(product_.files, export_road(build_, id_, "roads/" + road.name, paved_.pieces, marks_, finished_));
    if (const auto job = plan_structure_of(build_, road)) {
      const auto [files, reads] =
          finish_structure(build_, asset.subject, settled, *job, pivot, finished_, facts_.cells);
      append(product_.files, files);
      append(product_.reads, reads);
    }
    append(product_.reads, build_.engine.values()[Round::last(build_.graph).need(ground_reads_index, road.name)]);
    product_.bounds.add(bounds_of(road.plan.frames));
    product_.settings = hash_values(road.spec, road.design, standards.markings, standards.road_limits);
    // Its junctions lie within its reach too.
    asset.carved_area = rounded_out(product_.bounds.grown(world_.carve_rules().reach_m(1, road.design.cut_or_fill_m)));
    add(std::move(asset));
  }

 private:
  void take(Computed<Meshed> meshed) {
    product_.files = std::move(meshed.value.files);
    append(product_.reads, meshed.reads);
    for (const StoredPiece& piece : paved_.pieces) product_.bounds.add(piece.bounds);
    facts_ = std::move(meshed.value.facts);
  }

  void mesh_surface_of_road(const SettledRoad& settled, Vec3 pivot) {
    const std::vector<RoadStretch> stretches = cut_long_road(paved_.pieces, marks_);
    if (stretches.empty())
      return take(run_road_meshing(build_, settled, recipe_of_surface(world_, paved_.pieces, marks_), {}, pivot));
    std::vector<Computed<StoredSurface>> computed(stretches.size());
    in_parallel(stretches.size(), [&](size_t i) { computed[i] = store_surface(build_, id_, stretches[i], pivot); });
    std::vector<StoredSurface> surfaces;
    for (const auto& [surface, reads] : computed) {
      surfaces.push_back(surface);
      append(product_.reads, reads);
    }
    take(run_road_meshing(build_, settled, {}, surfaces, pivot));
  }

  void add(Asset asset) {
    if (const auto exported = engine_settings(build_).exports.spec)
      product_.settings = hash_values(product_.settings, *exported);
    if (finished_.structure) put_structure_in_cells(build_, id_, *finished_.structure);
    append(asset.uses, world_.terrain.tiles_read(product_.reads));
    asset.product = std::move(product_);
    world_.put_finished(id_, finished_, facts_.cells);
    Defects defects = defects_of(build_, id_);
    defects.add(facts_.daylight);
    if (finished_.structure) defects.add(finished_.structure->defects);
    build_.emit(asset, PavingFacts{facts_.clearance, paved_.footway_gap, facts_.warp, std::move(defects)});
    build_.add(std::move(asset));
  }

  Build& build_;
  World& world_;
  const AssetId& id_;
  const Paved& paved_;
  Marks marks_;
  Product product_;
  SurfaceFacts facts_;
  FinishedPaving finished_;
};

void mesh_paving(Build& build, const AssetId& id) {
  const Paved* paved = build.world().find_paved(id);
  if (paved == nullptr) return;
  PavingMesher mesher(build, id, *paved);
  if (paved->junction) return std::move(mesher).mesh_junction(*paved->junction);
  std::move(mesher).mesh_road(build.world().find_road(id.name()).value());
}

}  // namespace

std::vector<Earthwork> road_earthworks(Build& build) {
  const World& world = build.world();
  std::vector<Earthwork> all;
  for (const AssetId& id : world.all_paved()) {
    Earthwork& work = all.emplace_back(Earthwork{id});
    for (const StoredPiece& piece : world.find_paved(id)->pieces) {
      work.cost_us += distance(piece.bounds.low, piece.bounds.high) * cost_us_a_metre;
      // Its skirts hang from just outside its edges.
      work.areas.push_back(piece.bounds.grown(1));
    }
    if (!work.areas.empty()) work.at = work.areas[work.areas.size() / 2].centre();
    if (!id.is(road_id)) continue;
    if (const auto structure = plan_structure_of(build, *world.find_road(id.name()).value().road))
      append(work.areas, structure->areas);
  }
  return all;
}

void follow_paved(Graph& graph) { graph.follow(paved_index, mesh_unit); }

void mesh_roads(Build& build, const Wanted& wanted) {
  build.update(mesh_unit, "Meshing roads", [&](const std::string& key) {
    if (const AssetId id = AssetId::from_text(key); wanted(id)) mesh_paving(build, id);
  });
}

void describe_road(const World& world, const std::string& name, Json& facts) {
  const auto settled = world.find_road(name);
  if (!settled) return;
  const MarkingRules& rules = world.standards.markings;
  Json published = road_json(*settled->road, {}, schedule_lines(settled->road->design, rules));
  for (const char* key : {"version", "markings", "centreline"}) published.erase(key);
  facts.update(published);
}

}  // namespace bakewell
