#include <algorithm>
#include <array>

#include "core/json.h"
#include "formats/glb_writer.h"
#include "formats/road_model.h"
#include "geometry/exports/road_cells.h"
#include "geometry/exports/way_graph.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/chain.h"
#include "steps/exports.h"
#include "steps/models.h"
#include "steps/recorded_survey.h"

namespace bakewell {
namespace {

constexpr StepKind export_step{"export", 1, true};
constexpr StepKind graph_step{"graph", 1, true};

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
    model.nodes.push_back({name, add_road_node(model, name, cell.pivot)});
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
  std::vector<OutputFile> files = write_levels(std::move(model), path, spec.layout, screen_sizes, step);
  files.push_back({path + ".json", step.store(json_text(facts))});
  // In a folder of its own, where no road's name can clash with it.
  if (spec.collision)
    files.push_back({"engine/collision/" + path.substr(path.find('/') + 1) + ".glb", step.store(write_glb(collision))});
  return files;
}

std::string graph_text(const WayGraph& graph, const WayNetwork& network) {
  constexpr std::array<const char*, 5> kinds{"lane", "turn", "footway", "corner", "crossing"};
  Json nodes = Json::array();
  for (const Vec3& node : graph.nodes) nodes.push_back(json_point(node));
  Json edges = Json::array();
  for (const WayGraph::Edge& edge : graph.edges) {
    const bool for_traffic = edge.kind == WayGraph::Kind::lane || edge.kind == WayGraph::Kind::turn;
    const Road& road = network.roads[edge.road];
    Json points = Json::array();
    double length_m = 0;
    for (size_t i = 0; i < edge.points.size(); ++i) {
      points.push_back(json_point(edge.points[i]));
      if (i > 0) length_m += distance(edge.points[i - 1].xy(), edge.points[i].xy());
    }
    Json& item = edges.emplace_back(Json{{"kind", kinds[static_cast<size_t>(edge.kind)]},
                                         {"from", edge.from},
                                         {"to", edge.to},
                                         {"two_way", !for_traffic},
                                         {"road", road.name},
                                         {"length", round_mm(length_m)}});
    if (for_traffic) item["speed_kph"] = round_to(road.design.type.speed_kph, 10);
    item["points"] = std::move(points);
  }
  return json_text({{"version", 1},
                    {"drive_on", network.drive_on_right ? "right" : "left"},
                    {"nodes", std::move(nodes)},
                    {"edges", std::move(edges)}});
}

}  // namespace

std::vector<OutputFile> export_road(Build& build, World& world, const Paved& paved, const std::string& path,
                                    const Marks& marks) {
  const auto& engine = build.project.engine;
  if (!engine || !engine->spec.roads || paved.pieces.empty() || build.goal == Goal::check) return {};
  const RoadExportSpec& spec = *engine->spec.roads;
  const Rules& rules = build.project.rules;
  const CellGrid grid = grid_under(world.terrain, paved.pieces.front().bounds);
  const auto files = build.engine.try_run(
      paved.subject.asset, export_step,
      hash_values(spec, grid, paved.pieces, marks, rules.markings.lift_m, rules.road_limits), [&](StepContext& step) {
        RecordedGround carved(world.terrain, Stage::carved, step);
        const auto finish = [&](const std::vector<Piece>& pieces) {
          return finish_road_mesh(pieces, marks, rules.markings.lift_m, rules.road_limits, carved);
        };
        return write_cells(cut_into_cells(load_pieces(build, paved.pieces), grid, spec.levels, finish),
                           "engine/" + path, spec, step);
      });
  return files ? files->value : std::vector<OutputFile>{{"engine/" + path + ".json"}};
}

void export_graph(Build& build, World& world, const Subject& subject) {
  Asset asset{.subject = subject, .product = Product{}};
  std::vector<bool> published;
  for (const Road& road : world.network.roads) {
    published.push_back(build.is_publishable("road/" + road.name));
    if (!published.back()) continue;
    asset.uses.push_back("road/" + road.name);
    asset.product->bounds.add(build.assets.at(asset.uses.back()).product->bounds);
  }
  if (build.goal != Goal::check) {
    const WayNetwork network{world.network.roads, world.centre_z,
                             map_links(world.network.roads, world.network.meetings, published),
                             build.project.rules.markings.drive_on_right};
    const auto file = build.engine.try_run(
        subject.asset, graph_step, hash_values(network.roads, network.centre_z, network.map, network.drive_on_right),
        [&](StepContext& step) {
          RecordedSurvey survey(build, world, step);
          return step.store(graph_text(build_way_graph(network, survey), network));
        });
    asset.product->files = {{"engine/graph.json", file ? file->value : Hash{}}};
  }
  build.add(std::move(asset));
}

}  // namespace bakewell
