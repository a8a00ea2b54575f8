#include "kinds/road/engine_form.h"

#include <algorithm>

#include "core/json.h"
#include "formats/glb_writer.h"
#include "formats/road_model.h"
#include "geometry/exports/road_cells.h"
#include "geometry/levels/chain.h"
#include "geometry/meshes/authored.h"
#include "kinds/mesh/build.h"
#include "kinds/road/spec.h"

namespace bakewell {
namespace {

constexpr StepKind export_step{"export", 1, true};

/// The tiles of the first landscape that the road is on, carried on beyond its edges.
CellGrid grid_under(const Terrain& terrain, const Box& area) {
  const auto& all = terrain.landscapes;
  const auto under = std::find_if(all.begin(), all.end(),
                                  [&](const Landscape& landscape) { return landscape.layout.bounds().overlaps(area); });
  const Layout& layout = (under == all.end() ? all.front() : *under).layout;
  return {layout.origin, layout.tile_cells() * layout.spacing_m};
}

std::vector<OutputFile> write_cells(const std::vector<RoadCell>& cells, const std::string& path,
                                    const RoadExportSpec& spec, StepContext& step) {
  Model model;
  Model collision;
  Json facts{{"version", 1}, {"cells", Json::array()}, {"levels", Json::array()}};
  double size_m = 0;
  for (const RoadCell& cell : cells) {
    const std::string name = file_name_of(path) + "_" + tile_suffix(cell.tile);
    // The levels hang from one node, which is what an engine makes its LOD group of.
    add_road_node(model, name, cell.pivot);
    for (int level = 0; level < spec.levels; ++level)
      add_road_parts(model, cell.levels[level], cell.pivot, level, spec.materials);
    add_road_node(collision, name + "-colonly", cell.pivot);
    add_road_parts(collision, cell.collision, cell.pivot);
    const Box box{round_mm(cell.bounds.low), round_mm(cell.bounds.high)};
    facts["cells"].push_back({{"node", name},
                              {"tile", {cell.tile.x, cell.tile.y}},
                              {"pivot", json_point(cell.pivot)},
                              {"bounds", {box.low.x, box.low.y, box.high.x, box.high.y}}});
    size_m = std::max(size_m, distance(box.low, box.high));
  }
  std::vector<double> screen_sizes;
  for (int level = 0; level < spec.levels; ++level) {
    const double error_m = level == 0 ? 0 : level_leeways[level - 1].aside_m;
    screen_sizes.push_back(level == 0 ? 1 : round_to(screen_size_for(size_m, error_m, screen_sizes.back()), 1e5));
    facts["levels"].push_back(
        {{"triangles", triangles_at(model, level)}, {"error", error_m}, {"screen_size", screen_sizes.back()}});
  }
  std::vector<OutputFile> files = write_levels(std::move(model), path, spec.layout, screen_sizes, step, true);
  files.push_back({path + ".json", step.store(json_text(facts))});
  // In a folder of its own, where no road's name can clash with it.
  if (spec.collision)
    files.push_back({"engine/collision/" + path.substr(path.find('/') + 1) + ".glb", step.store(write_glb(collision))});
  return files;
}

}  // namespace

std::vector<OutputFile> export_road(Build& build, const Paved& paved, const std::string& path, const Marks& marks) {
  const auto& wanted = build.project.contents.get<RoadExports>().spec;
  if (!wanted || paved.pieces.empty() || build.goal == Goal::check) return {};
  const RoadExportSpec& spec = *wanted;
  const RoadStandards& standards = build.world().standards;
  const CellGrid grid = grid_under(build.world().terrain, paved.pieces.front().bounds);
  const auto files = build.engine.try_run(
      paved.subject.asset, export_step,
      hash_values(spec, grid, paved.pieces, marks, standards.markings.lift_m, standards.road_limits),
      [&](StepContext& step) {
        RecordedGround carved(build.world().terrain, Stage::carved, step);
        const auto finish = [&](const std::vector<Piece>& pieces) {
          return finish_road_mesh(pieces, marks, standards.markings.lift_m, standards.road_limits, carved);
        };
        return write_cells(cut_into_cells(build.world().load_pieces(paved.pieces), grid, spec.levels, finish),
                           "engine/" + path, spec, step);
      });
  return files ? files->value : std::vector<OutputFile>{{"engine/" + path + ".json"}};
}

}  // namespace bakewell
