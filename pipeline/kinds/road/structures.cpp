#include "kinds/road/structures.h"

#include <algorithm>

#include "formats/glb_writer.h"
#include "formats/road_model.h"
#include "geometry/structures/bridge.h"
#include "geometry/structures/structure_mesh.h"
#include "geometry/structures/track.h"
#include "geometry/structures/tunnel.h"
#include "geometry/survey/surface_audit.h"
#include "geometry/survey/survey.h"
#include "kinds/road/engine_form.h"

namespace bakewell {
namespace {

constexpr size_t frames_an_area = 32;

struct StructureRecipe {
  std::string name;
  Structure structure = Structure::bridge;
  RoadFrames frames;
  std::vector<double> centre_z;
  std::vector<StoredPiece> pieces;
  std::vector<Hash> pieces_near;
  StructureRules rules;
  RoadLimits limits;
  Vec2 grid_origin;  ///< Of the terrain's samples.
  double grid_spacing_m = 1;
  std::optional<TrackRules> track;  ///< Of a railway.
};

struct StructureResult {
  std::optional<StoredStructure> stored;
  Hash file;
  std::vector<std::pair<Cell, Hash>> cover_cells;
};

std::vector<Piece> on_structure(std::vector<Piece> pieces, Structure structure) {
  std::erase_if(pieces, [&](const Piece& piece) { return piece.structure != structure; });
  return pieces;
}

Defects defects_of_structure(const AssetId& road, const StructureForm& form, const Box& bounds,
                             const std::vector<Piece>& around, const RoadLimits& limits) {
  SurfaceAudit audit(bounds.grown(1), limits);
  for (const Piece& piece : around) audit.add({}, piece);
  audit.check_structure(road, form);
  return audit.defects().empty() ? Defects{} : audit.defects().at(road);
}

StructureResult build_structure(StepContext& step, const StructureRecipe& recipe, Vec3 pivot) {
  const StructurePlan plan{
      recipe.frames,        recipe.centre_z, on_structure(load_pieces(step.blobs(), recipe.pieces), recipe.structure),
      recipe.rules,         recipe.limits,   recipe.grid_origin,
      recipe.grid_spacing_m};
  std::vector<Piece> around;
  around.reserve(recipe.pieces_near.size());
  for (const Hash& blob : recipe.pieces_near) around.push_back(step.blobs().load<Piece>(blob));
  RecordedGround source(step, Stage::source);
  RecordedGround carved(step, Stage::carved);
  const Site site(around, source, carved);
  BuiltStructure built;
  if (recipe.structure == Structure::bridge) built = build_bridge(plan, around, site);
  if (recipe.structure == Structure::tunnel) built = build_tunnel(plan, site);
  if (recipe.track) append(built.form.walls, lay_track(recipe.frames, recipe.centre_z, around, *recipe.track));
  const RoadMesh mesh = mesh_structure(built.form, pivot);
  Model model;
  add_road_node(model, recipe.name, pivot);
  add_road_parts(model, mesh, pivot);
  if (model.parts.empty()) return {};
  Box bounds;
  for (const auto& entry : mesh) {
    for (const RoadVertex& vertex : entry.second) bounds.add(vertex.at.xy());
  }
  StructureResult result{StoredStructure{step.store(to_bytes(built.form)), bounds, std::move(built.facts)},
                         step.store(write_glb(model)), hash_road_cells({built.cover}, 0)};
  result.stored->defects = defects_of_structure(road_id(recipe.name), built.form, bounds, around, recipe.limits);
  if (!built.cover.faces.empty()) result.stored->cover = store_piece(built.cover, step);
  return result;
}

constexpr Step structure_step({"structure", 4}, build_structure);

}  // namespace

std::optional<StructureJob> plan_structure(const World& world, const Road& road,
                                           const std::vector<const Junction*>& junctions) {
  if (!has_structure(road)) return std::nullopt;
  StructureJob job{world.find_paved(road_id(road.name))->pieces};
  const auto is_alike = [&](const std::string& arm) {
    return world.find_road(arm).value().road->design.structure == road.design.structure;
  };
  for (const Junction* junction : junctions) {
    if (junction->roads.front() == road.name && std::all_of(junction->roads.begin(), junction->roads.end(), is_alike))
      append(job.pieces, world.find_paved(junction_id(junction->name))->pieces);
  }
  const RoadFrames& frames = road.plan.frames;
  const StructureRules& rules = world.standards.structures;
  const double spacing_m = world.terrain.landscape_under(box_of(frames.front().at)).layout.spacing_m;
  const double margin_m = road.design.is_tunnel() ? longest_wing_m + portal_depth_m(spacing_m) + 2
                                                  : rules.pier_clearance_m + rules.pier_thickness_m + 2;
  for (const StoredPiece& piece : job.pieces) job.areas.push_back(piece.bounds.grown(margin_m));
  // Its piers may stand under a deck that another road owns.
  for (size_t frame = 0; frame < frames.size(); ++frame) {
    if (frame % frames_an_area == 0) job.areas.emplace_back();
    job.areas.back().add(Box::around(frames[frame].at, frames[frame].outer_m() + margin_m));
  }
  return job;
}

Computed<std::vector<OutputFile>> finish_structure(Build& build, const Subject& subject, const SettledRoad& settled,
                                                   const StructureJob& job, Vec3 pivot, FinishedPaving& finished,
                                                   std::vector<std::pair<Cell, Hash>>& cells) {
  World& world = build.world();
  const Road& road = *settled.road;
  const Layout& layout = world.terrain.landscape_under(box_of(road.plan.frames.front().at)).layout;
  std::vector<Hash> near;
  for (const Box& area : job.areas) append(near, world.pieces_in(area));
  sort_unique(near);
  const StructureRecipe recipe{road.name,
                               road.design.structure,
                               road.plan.frames,
                               *settled.centre_z,
                               job.pieces,
                               std::move(near),
                               world.standards.structures,
                               world.standards.road_limits,
                               layout.origin,
                               layout.spacing_m,
                               road.is_railway() ? std::optional(world.standards.track) : std::nullopt};
  auto [result, reads] = build.engine.run(subject.asset, structure_step, recipe, pivot);
  if (!result.stored) return {{}, std::move(reads)};

  build.diagnostics.validate(subject, result.stored->facts.longest_span);
  append(cells, result.cover_cells);
  finished.structure = std::move(result.stored);
  const std::string path = "structures/" + road.name;
  std::vector<OutputFile> files = export_structure(build, subject.asset, path, finished);
  files.push_back({path + ".glb", result.file});
  return {std::move(files), std::move(reads)};
}

}  // namespace bakewell
