#include <algorithm>
#include <map>

#include "core/groups.h"
#include "core/json.h"
#include "formats/glb_writer.h"
#include "formats/road_model.h"
#include "geometry/survey/survey.h"
#include "steps/exports.h"
#include "steps/road_surfaces.h"
#include "validators/roads/rules.h"

namespace bakewell {
namespace {

constexpr StepKind mesh_step{"mesh", 2};

struct Meshed {
  std::vector<OutputFile> files;
  SurfaceFacts facts;
};

/// One road or junction to mesh.
struct MeshJob {
  std::string path;  ///< Without its extension.
  Hash facts_hash;
  std::function<Json()> facts;
  Box bounds;
  Names uses;
  Hash declared;  ///< All that the user set for it.
  Vec3 pivot;
  std::vector<RoadStretch> stretches;  ///< Of a long road, each meshed before the whole is put together.
  std::vector<Computed<StoredSurface>> surfaces;
};

/// In round figures, so that an edit seldom moves it, and with it every vertex.
Vec3 pivot_near(Vec2 place, double z) { return {round_to(place.x, 1), round_to(place.y, 1), round_to(z, 1.0 / 64)}; }

Json dashes_json(const Dashes& dashes) {
  return {{"mark", dashes.mark_m}, {"gap", dashes.gap_m}, {"width", dashes.width_m}};
}

Json road_json(const Road& road, const std::vector<double>& centre_z, const MarkingRules& rules) {
  const RoadType& type = road.design.type;
  const LineSchedule lines = schedule_lines(road.design, rules);
  Json markings = Json::object();
  if (lines.centre) markings["centre"] = dashes_json(*lines.centre);
  if (lines.warning) (markings["warning"] = dashes_json(*lines.warning))["count"] = lines.warning_marks;
  if (lines.edge_offset_m)
    markings["edge"] = {{"offset", round_mm(*lines.edge_offset_m)}, {"width", lines.edge_width_m}};
  Json centreline = Json::array();
  for (size_t rib = 0; rib < centre_z.size(); ++rib)
    centreline.push_back(json_point(at_height(road.plan.ribs[rib].at, centre_z[rib])));
  return {{"version", 1},
          {"type", road.spec.type},
          {"width", type.width_m},
          {"length", round_mm(road.plan.length_m())},
          {"closed", road.design.closed},
          {"bridge", road.design.bridge},
          {"one_way", road.design.one_way},
          {"roundabout", road.design.roundabout},
          {"speed_kph", round_to(type.speed_kph, 10)},
          {"speed_mph", round_to(type.speed_kph / kph_per_mph, 10)},
          {"max_gradient", type.gradient_limit_percent},
          {"drive_on", rules.drive_on_right ? "right" : "left"},
          {"markings", markings},
          {"centreline", centreline}};
}

MeshJob road_job(const Build& build, const World& world, size_t number, const Marks& marks) {
  const Road& road = world.network.roads[number];
  const std::vector<double>& centre_z = world.centre_z[number];
  const MarkingRules& rules = build.project.rules.markings;
  MeshJob job{"roads/" + road.name,
              hash_values(road, centre_z, schedule_lines(road.design, rules), rules.drive_on_right),
              [&] { return road_json(road, centre_z, rules); }};
  for (const Rib& rib : road.plan.ribs) job.bounds.add(rib.at);
  job.uses = build.assets.at("road/" + road.name).uses;
  job.declared = hash_values(road.spec, road.design, rules, build.project.rules.road_limits);
  job.pivot = pivot_near(road.plan.ribs.front().at, centre_z.front());
  job.stretches = cut_long_road(world.paved.at("road/" + road.name).pieces, marks);
  job.surfaces.resize(job.stretches.size());
  return job;
}

MeshJob junction_job(const World& world, const Junction& junction) {
  const int major = junction.roads.front();
  const Ribs& ribs = world.network.roads[major].plan.ribs;
  const auto nearest = std::min_element(ribs.begin(), ribs.end(), [&](const Rib& a, const Rib& b) {
    return distance(a.at, junction.position) < distance(b.at, junction.position);
  });
  const double z = world.centre_z[major][nearest - ribs.begin()];
  MeshJob job{.path = "junctions/" + junction.name, .pivot = pivot_near(junction.position, z)};
  Names roads;
  for (const int road : junction.roads) {
    roads.push_back(world.network.roads[road].name);
    job.uses.push_back("road/" + roads.back());
  }
  const std::string major_name = roads.front();
  std::sort(roads.begin(), roads.end());
  job.facts_hash = hash_values(roads, major_name, junction.position, z);
  job.facts = [=, &junction] {
    return Json{{"version", 1},
                {"position", json_point(at_height(junction.position, z))},
                {"roads", roads},
                {"major", major_name}};
  };
  return job;
}

/// A junction's position is on its finished surface.
void seat_position(Json& facts, const std::vector<Piece>& pieces) {
  if (!facts.contains("position")) return;
  SurfaceStack stack;
  for (const Piece& piece : pieces) PieceRays(piece, 0).cast({facts["position"][0], facts["position"][1]}, "", stack);
  if (!stack.empty()) facts["position"][2] = stack.front().z;
}

void mesh(Build& build, World& world, Paved& paved, const MeshJob& job, const Marks& marks) {
  const Rules& rules = build.project.rules;
  std::vector<StoredSurface> surfaces;
  for (const auto& surface : job.surfaces) surfaces.push_back(surface.value);
  const bool is_long = !surfaces.empty();
  const Hash settings =
      is_long ? hash_values(job.facts_hash, surfaces)
              : hash_values(job.facts_hash, paved.pieces, marks, rules.markings.lift_m, rules.road_limits);
  auto [meshed, reads] = build.engine.run(paved.subject.asset, mesh_step, settings, [&](StepContext& step) {
    const std::vector<Piece> pieces = is_long ? std::vector<Piece>{} : load_pieces(build, paved.pieces);
    Json facts = job.facts();
    seat_position(facts, pieces);
    Model model;
    add_road_node(model, job.path.substr(job.path.find('/') + 1), job.pivot);
    Meshed result{{{job.path + ".json", step.store(json_text(facts))}},
                  is_long ? add_stored_surfaces(build, surfaces, model)
                          : add_surface(build, world, pieces, marks, job.pivot, model, step)};
    if (!model.parts.empty()) result.files.push_back({job.path + ".glb", step.store(write_glb(model))});
    return result;
  });
  for (const auto& surface : job.surfaces) append(reads, surface.reads);
  paved.cells = std::move(meshed.facts.cells);
  append(meshed.files, export_road(build, world, paved, job.path, marks));
  append(reads, paved.reads);
  const auto exported = build.project.engine ? build.project.engine->spec.roads : std::nullopt;
  build.verdict.add(check_clearance(paved.subject, meshed.facts.clearance, rules.limits.clearance_m));
  build.verdict.add(check_footway(paved.subject, paved.footway_gap));
  Asset asset{.subject = paved.subject,
              .uses = job.uses,
              .product = Product{"", meshed.files, job.bounds,
                                 exported ? hash_values(job.declared, *exported) : job.declared, reads}};
  append(asset.uses, world.terrain.tiles_read(reads));
  build.add(std::move(asset));
}

void add_meshing(Build& build, World& world, Paved& paved, MeshJob& job, const Marks& marks, Carving& carving,
                 TaskGraph& graph) {
  // Any cost puts a mesh before the tiles that wait, so that those under it are still in memory.
  const double cost = 1 + count_of(paved.pieces);
  const auto tiles_under = [&](const std::vector<StoredPiece>& pieces) {
    std::vector<TaskGraph::Task> tasks;
    for (const StoredPiece& piece : pieces) append(tasks, carving.tasks_under(piece.bounds.grown(1)));
    return tasks;
  };
  for (const StoredPiece& piece : paved.pieces) job.bounds.add(piece.bounds);
  std::vector<TaskGraph::Task> first = tiles_under(paved.pieces);
  for (size_t i = 0; i < job.stretches.size(); ++i) {
    first.push_back(graph.add(
        [&, i] { job.surfaces[i] = store_surface(build, world, paved.subject.asset, job.stretches[i], job.pivot); },
        tiles_under(job.stretches[i].pieces), cost));
  }
  graph.add([&] { mesh(build, world, paved, job, marks); }, first, cost);
}

}  // namespace

void build_earthworks(Build& build, World& world, const Wanted& wanted) {
  TaskGraph graph;
  Carving carving(build, world, graph);
  for (Landscape& landscape : world.terrain.landscapes) {
    for (Tile& tile : landscape.tiles) {
      if (wanted(tile.subject.asset)) carving.task_for(landscape, tile);
    }
  }
  const std::map<std::string, Marks> paint = paint_network(world.network, build.project.rules.markings);
  const Network& network = world.network;
  std::vector<MeshJob> jobs(network.roads.size() + network.junctions.size());
  Names ids;
  for (const Road& road : network.roads) ids.push_back("road/" + road.name);
  for (const Junction& junction : network.junctions) ids.push_back("junction/" + junction.name);
  in_parallel(jobs.size(), [&](size_t number) {
    const bool is_road = number < network.roads.size();
    jobs[number] = is_road ? road_job(build, world, number, paint.at(ids[number]))
                           : junction_job(world, network.junctions[number - network.roads.size()]);
    if (!is_road) return;
    const Subject& subject = world.paved.at(ids[number]).subject;
    build.verdict.add(check_relaxed_gradient(subject, network.roads[number], world.centre_z[number]));
    build.verdict.add(check_radius(subject, network.roads[number]));
  });
  for (size_t number = 0; number < jobs.size(); ++number) {
    if (wanted(ids[number]))
      add_meshing(build, world, world.paved.at(ids[number]), jobs[number], paint.at(ids[number]), carving, graph);
  }
  graph.run("Carving and meshing", build.progress);

  for (const auto& [id, paved] : world.paved) {
    for (const auto& [cell, hash] : paved.cells) world.paved_in_cell[cell].push_back({id, hash});
  }
  build.engine.provide("roads", [&world](const std::string& name) {
    const auto found = world.paved_in_cell.find(parse_cell(name).value_or(Cell{}));
    return found == world.paved_in_cell.end() ? Hash{} : hash_values(found->second);
  });
}

}  // namespace bakewell
