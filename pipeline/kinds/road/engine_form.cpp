#include "kinds/road/engine_form.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/json.h"
#include "formats/glb_writer.h"
#include "formats/road_model.h"
#include "geometry/exports/road_cells.h"
#include "geometry/lods/chain.h"
#include "geometry/meshes/authored.h"
#include "kinds/landscape/spec.h"
#include "kinds/mesh/build.h"
#include "kinds/road/cell_source.h"
#include "kinds/road/engine_origin.h"
#include "kinds/road/spec.h"
#include "kinds/road/surfaces.h"

namespace bakewell {
namespace {

/// What one set of files holds: a node for each cell, in both models.
struct EngineForm {
  struct Node {
    std::string name;
    Cell tile;
    Vec3 pivot;
    Box bounds;
  };

  std::vector<Node> nodes;
  Model model;
  Model collision;

  /// The levels hang from one node, which is what an engine makes its LOD group of.
  void add_node(Node node, Vec2 shift) {
    node.name = plain_node_name(node.name);
    node.pivot = at_height(node.pivot.xy() + shift, node.pivot.z);
    node.bounds = {round_mm(node.bounds.low + shift), round_mm(node.bounds.high + shift)};
    add_road_node(model, node.name, node.pivot);
    add_road_node(collision, node.name + "-colonly", node.pivot);
    nodes.push_back(std::move(node));
  }

  /// To the last node. `pivot` is that node's, before any shift.
  void add_parts(const RoadCell& cell, Vec3 pivot, const RoadExportSpec& spec) {
    for (int level = 0; level < spec.levels; ++level)
      add_road_parts(model, cell.levels[level], pivot, level, {spec.materials});
    add_road_parts(collision, cell.collision, pivot);
  }
};

/// They are carried on beyond the edges of the landscape.
CellGrid grid_of_tiles(const Layout& layout) { return {layout.origin, layout.tile_cells() * layout.spacing_m}; }

/// It does not move when a road does.
Vec3 pivot_of_tile(const CellGrid& grid, Cell tile) {
  const Vec2 centre = grid.origin + Vec2{tile.x + 0.5, tile.y + 0.5} * grid.cell_m;
  return {round_to(centre.x, 1), round_to(centre.y, 1), 0};
}

std::vector<OutputFile> write_form(EngineForm form, const std::string& path, const RoadExportSpec& spec,
                                   StepContext& step) {
  Json facts{{"version", 1}, {"cells", Json::array()}, {"levels", Json::array()}};
  double size_m = 0;
  for (const auto& [name, tile, pivot, box] : form.nodes) {
    facts["cells"].push_back({{"node", name},
                              {"tile", {tile.x, tile.y}},
                              {"pivot", json_point(pivot)},
                              {"bounds", {box.low.x, box.low.y, box.high.x, box.high.y}}});
    size_m = std::max(size_m, distance(box.low, box.high));
  }
  std::vector<double> screen_sizes;
  for (int level = 0; level < spec.levels; ++level) {
    const double error_m = level == 0 ? 0 : level_leeways[level - 1].aside_m;
    screen_sizes.push_back(level == 0 ? 1 : round_to(screen_size_for(size_m, error_m, screen_sizes.back()), 1e5));
    facts["levels"].push_back(
        {{"triangles", triangles_at(form.model, level)}, {"error", error_m}, {"screen_size", screen_sizes.back()}});
  }

  std::vector<OutputFile> files =
      write_levels(std::move(form.model), "engine/" + path, spec.layout, screen_sizes, step, true);
  files.push_back({"engine/" + path + ".json", step.store(json_text(facts))});
  // In a folder of its own, where no road's name can clash with it.
  if (spec.collision) files.push_back({"engine/collision/" + path + ".glb", step.store(write_glb(form.collision))});
  return files;
}

std::vector<OutputFile> write_cells(StepContext& step, const std::string& path, const CellSource& source,
                                    const CellGrid& grid, const RoadExportSpec& spec, Vec2 shift) {
  EngineForm form;
  for (const RoadCell& cell : cut_source(step, source, grid, RoadThinning::of(spec.levels))) {
    form.add_node({file_name_of(path) + "_" + tile_suffix(cell.tile), cell.tile, cell.pivot, cell.bounds}, shift);
    form.add_parts(cell, cell.pivot, spec);
  }
  return write_form(std::move(form), path, spec, step);
}

std::vector<StoredCell> store_cells(StepContext& step, const std::string& landscape, const CellSource& source,
                                    const CellGrid& grid, const RoadExportSpec& spec) {
  std::vector<StoredCell> stored;
  for (const RoadCell& cell : cut_source(step, source, grid, RoadThinning::of(spec.levels))) {
    EngineForm form;
    form.add_parts(cell, pivot_of_tile(grid, cell.tile), spec);
    stored.push_back({landscape, cell.tile, cell.bounds, step.store(to_bytes(form))});
  }
  return stored;
}

std::vector<OutputFile> merge_cells(StepContext& step, const std::string& path, const EngineForm::Node& node,
                                    const std::vector<StoredCell>& cells, const RoadExportSpec& spec, Vec2 shift) {
  EngineForm whole;
  whole.add_node(node, shift);
  for (const StoredCell& cell : cells) {
    const auto part = step.blobs().load<EngineForm>(cell.blob);
    merge_road_parts(whole.model, part.model);
    merge_road_parts(whole.collision, part.collision);
  }
  return write_form(std::move(whole), path, spec, step);
}

constexpr Step export_step({"export", 3, true}, write_cells);
constexpr Step cells_step({"cells", 3}, store_cells);
constexpr Step merge_step({"merge", 2, true}, merge_cells);

std::vector<OutputFile> merge_tile(Build& build, const AssetId& asset, const RoadExportSpec& spec,
                                   const std::vector<StoredCell>& cells, Vec2 shift) {
  const Landscape* landscape = build.world().terrain.find_landscape(cells.front().landscape);
  const Cell tile = cells.front().tile;
  const std::string path = "roads/" + landscape->name + "_" + tile_suffix(tile);
  EngineForm::Node node{file_name_of(path), tile, pivot_of_tile(grid_of_tiles(landscape->layout), tile)};
  for (const StoredCell& cell : cells) node.bounds.add(cell.bounds);
  const auto files = build.engine.try_run(asset, merge_step, path, node, cells, spec, shift);
  return files ? files->value : std::vector<OutputFile>{{"engine/" + path + ".json"}};
}

std::vector<OutputFile> export_cells(Build& build, const AssetId& id, const std::string& path, const Box& bounds,
                                     const CellSource& source, FinishedPaving& finished) {
  const RoadExports exports = engine_settings(build).exports;
  if (!exports.spec || build.goal == Goal::check) return {};
  const RoadExportSpec& spec = *exports.spec;
  const Landscape& landscape = build.world().terrain.landscape_under(bounds);
  const CellGrid grid = grid_of_tiles(landscape.layout);
  if (exports.merges_by_tile) {
    append(finished.engine_cells, build.engine.run(id, cells_step, landscape.name, source, grid, spec).value);
    return {};
  }
  const auto shift = engine_shift(build);
  if (!shift) return {};
  const auto files = build.engine.try_run(id, export_step, path, source, grid, spec, *shift);
  return files ? files->value : std::vector<OutputFile>{{"engine/" + path + ".json"}};
}

}  // namespace

std::vector<OutputFile> export_road(Build& build, const AssetId& id, const std::string& path,
                                    const std::vector<StoredPiece>& pieces, const Marks& marks,
                                    FinishedPaving& finished) {
  if (!engine_settings(build).exports.spec || pieces.empty()) return {};
  return export_cells(build, id, path, pieces.front().bounds, {recipe_of_surface(build.world(), pieces, marks)},
                      finished);
}

std::vector<OutputFile> export_structure(Build& build, const AssetId& id, const std::string& path,
                                         FinishedPaving& finished) {
  const StoredStructure& structure = finished.structure.value();
  return export_cells(build, id, path, structure.bounds, {.structure_form = structure.form}, finished);
}

void export_merged_roads(Build& build, Asset& asset) {
  const World& world = build.world();
  const auto spec = engine_settings(build).exports.spec;
  const auto shift = engine_shift(build);
  if (!spec || !shift) return;
  Product product{.settings = hash_values(*spec)};
  std::map<std::pair<std::string, Cell>, std::vector<StoredCell>> by_tile;
  for (const AssetId& id : world.all_paved()) {
    if (!build.is_publishable(id)) continue;
    asset.uses.push_back(id);
    for (const StoredPiece& piece : world.find_paved(id)->pieces) product.bounds.add(piece.bounds);
    const FinishedPaving* finished = world.find_finished(id);
    if (finished == nullptr) continue;
    for (const StoredCell& cell : finished->engine_cells) by_tile[{cell.landscape, cell.tile}].push_back(cell);
  }
  const auto tiles = keys_of(by_tile);
  std::vector<std::vector<OutputFile>> files(tiles.size());
  run_each("Merging roads", build.progress, tiles.size(),
           [&](size_t i) { files[i] = merge_tile(build, asset.subject.asset, *spec, by_tile.at(tiles[i]), *shift); });
  for (const auto& own : files) append(product.files, own);
  asset.product = std::move(product);
}

}  // namespace bakewell
