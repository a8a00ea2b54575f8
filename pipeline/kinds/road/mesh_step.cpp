#include "kinds/road/mesh_step.h"

#include <algorithm>
#include <array>

#include "core/json.h"
#include "formats/glb_writer.h"
#include "formats/road_model.h"
#include "geometry/roads/markings/lines.h"
#include "geometry/survey/survey.h"
#include "kinds/road/road_file.h"
#include "kinds/road/signals.h"

namespace bakewell {
namespace {

constexpr StepKind mesh_kind{"mesh", 7};

/// `path` has no extension.
std::vector<OutputFile> store_paving(StepContext& step, const std::string& path, const Json& facts,
                                     const Model& model) {
  std::vector<OutputFile> files{{path + ".json", step.store(json_text(facts))}};
  if (!model.parts.empty()) files.push_back({path + ".glb", step.store(write_glb(model))});
  return files;
}

Meshed mesh_road(StepContext& step, const Road& road, const std::vector<double>& centre_z, const LineSchedule& lines,
                 const SurfaceRecipe& recipe, const std::vector<StoredSurface>& surfaces, Vec3 pivot) {
  Model model;
  add_road_node(model, road.name, pivot);
  SurfaceFacts facts = surfaces.empty()
                           ? add_surface(step, recipe, load_pieces(step.blobs(), recipe.pieces), pivot, model)
                           : add_stored_surfaces(step.blobs(), surfaces, model);
  return {store_paving(step, "roads/" + road.name, road_json(road, centre_z, lines), model), std::move(facts)};
}

Json junction_json(const JunctionSummary& junction, const std::vector<Piece>& pieces) {
  constexpr std::array kinds{"priority", "merge", "diverge", "split", "signals", "level_crossing", "points"};
  Names roads = junction.roads;
  std::sort(roads.begin(), roads.end());
  Json facts{{"version", 1},
             {"kind", kinds[static_cast<size_t>(junction.kind)]},
             {"position", json_point(junction.position)},
             {"roads", roads},
             {"major", junction.roads.front()}};
  if (junction.kind == Junction::Kind::signals) facts.update(signals_json(junction.signals, junction.name));
  // The position is published on the finished surface.
  SurfaceStack stack;
  for (const Piece& piece : pieces) PieceRays(piece, 0).cast({facts["position"][0], facts["position"][1]}, {}, stack);
  if (!stack.empty()) facts["position"][2] = stack.front().z;
  return facts;
}

Meshed mesh_junction(StepContext& step, const JunctionSummary& junction, const SurfaceRecipe& recipe, Vec3 pivot) {
  const std::vector<Piece> pieces = load_pieces(step.blobs(), recipe.pieces);
  Model model;
  add_road_node(model, junction.name, pivot);
  SurfaceFacts facts = add_surface(step, recipe, pieces, pivot, model);
  return {store_paving(step, "junctions/" + junction.name, junction_json(junction, pieces), model), std::move(facts)};
}

constexpr Step road_mesh_step(mesh_kind, mesh_road);
constexpr Step junction_mesh_step(mesh_kind, mesh_junction);

}  // namespace

Computed<Meshed> run_road_meshing(Build& build, const SettledRoad& settled, const SurfaceRecipe& recipe,
                                  const std::vector<StoredSurface>& surfaces, Vec3 pivot) {
  const Road& road = *settled.road;
  const MarkingRules& rules = build.world().standards.markings;
  return build.engine.run(road_id(road.name), road_mesh_step, road, *settled.centre_z,
                          schedule_lines(road.design, rules), recipe, surfaces, pivot);
}

Computed<Meshed> run_junction_meshing(Build& build, const JunctionSummary& junction, const SurfaceRecipe& recipe,
                                      Vec3 pivot) {
  return build.engine.run(junction_id(junction.name), junction_mesh_step, junction, recipe, pivot);
}

}  // namespace bakewell
