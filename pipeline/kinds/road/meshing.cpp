#include "kinds/road/meshing.h"

#include <algorithm>
#include <map>
#include <memory>
#include <stdexcept>

#include "core/groups.h"
#include "core/json.h"
#include "geometry/roads/markings/lines.h"
#include "kinds/road/engine_form.h"
#include "kinds/road/facts.h"
#include "kinds/road/mesh_step.h"
#include "kinds/road/road_file.h"
#include "kinds/road/spec.h"
#include "kinds/road/structures.h"
#include "kinds/road/surfaces.h"

namespace bakewell {
namespace {

constexpr double cost_us_a_metre = 15;

/// One road or junction to mesh.
struct MeshJob {
  std::string path;  ///< Without its extension.
  size_t road_number = 0;
  std::optional<JunctionSummary> junction;  ///< If it is no road.
  Box bounds;
  AssetIds uses;
  Hash declared;  ///< All that the user set for it.
  Marks marks;
  Vec3 pivot;
  std::vector<RoadStretch> stretches;  ///< Of a long road, each meshed before the whole is put together.
  std::vector<Computed<StoredSurface>> surfaces;
  std::optional<StructureJob> structure;
};

/// In round figures, so that an edit seldom moves it, and with it every vertex.
Vec3 pivot_near(Vec2 place, double z) { return {round_to(place.x, 1), round_to(place.y, 1), round_to(z, 1.0 / 64)}; }

RoadFacts road_facts(const World& world, size_t number) {
  const Road& road = world.network.roads[number];
  RoadFacts facts{road.design, road.plan, world.centre_z[number], {}, world.standards.road_limits.headroom_m};
  facts.roof = world.paved.at(road_id(road.name)).roof;
  facts.acceleration = worst_acceleration(world.network, world.centre_z, static_cast<int>(number));
  for (const Headroom& headroom : world.paved.at(road_id(road.name)).headrooms)
    facts.overpasses.push_back(
        {road_id(world.network.roads[headroom.lower_road].name), headroom.at, headroom.clear_m, headroom.wall_in_m});
  return facts;
}

MeshJob road_job(const Build& build, size_t number, const Marks& marks) {
  const World& world = build.world();
  const Road& road = world.network.roads[number];
  const std::vector<double>& centre_z = world.centre_z[number];
  const MarkingRules& rules = world.standards.markings;
  MeshJob job{"roads/" + road.name, number};
  for (const Frame& frame : road.plan.frames) job.bounds.add(frame.at);
  job.uses = build.find(road_id(road.name))->uses;
  job.declared = hash_values(road.spec, road.design, rules, world.standards.road_limits);
  job.pivot = pivot_near(road.plan.frames.front().at, centre_z.front());
  job.stretches = cut_long_road(world.paved.at(road_id(road.name)).pieces, marks);
  job.surfaces.resize(job.stretches.size());
  job.structure = plan_structure(world, static_cast<int>(number));
  return job;
}

MeshJob junction_job(const World& world, const Junction& junction) {
  const int major = junction.roads.front();
  const RoadFrames& frames = world.network.roads[major].plan.frames;
  const auto nearest = std::min_element(frames.begin(), frames.end(), [&](const Frame& a, const Frame& b) {
    return distance(a.at, junction.position) < distance(b.at, junction.position);
  });
  const double z = world.centre_z[major][nearest - frames.begin()];
  MeshJob job{.path = "junctions/" + junction.name, .pivot = pivot_near(junction.position, z)};
  JunctionSummary summary{junction.name, junction.kind, at_height(junction.position, z)};
  for (const int road : junction.roads) {
    summary.roads.push_back(world.network.roads[road].name);
    job.uses.push_back(road_id(summary.roads.back()));
  }
  job.junction = std::move(summary);
  return job;
}

void mesh(Build& build, Paved& paved, const MeshJob& job) {
  const World& world = build.world();
  const Marks& marks = job.marks;
  std::vector<StoredSurface> surfaces;
  for (const auto& surface : job.surfaces) surfaces.push_back(surface.value);
  const SurfaceRecipe recipe = surfaces.empty() ? recipe_of_surface(world, paved.pieces, marks) : SurfaceRecipe{};
  auto [meshed, reads] = job.junction ? run_junction_meshing(build, *job.junction, recipe, job.pivot)
                                      : run_road_meshing(build, job.road_number, recipe, surfaces, job.pivot);
  for (const auto& surface : job.surfaces) append(reads, surface.reads);
  paved.cells = std::move(meshed.facts.cells);
  append(meshed.files, export_road(build, paved, job.path, marks));
  if (job.structure) {
    const Computed<std::vector<OutputFile>> files = finish_structure(build, paved, *job.structure, job.pivot);
    append(meshed.files, files.value);
    append(reads, files.reads);
  }
  append(reads, paved.reads);
  const auto& exported = build.project().contents.get<RoadExports>().spec;
  Asset asset{{.subject = paved.subject, .uses = job.uses}};
  if (const Asset* declared = build.find(paved.subject.asset)) {
    asset.alias = declared->alias;
    asset.feature = declared->feature;
  }
  append(asset.uses, world.terrain.tiles_read(reads));
  // A junction lies within the reach of its roads.
  if (paved.subject.asset.is(road_id)) asset.carved_area = job.bounds.grown(world.carve_rules().reach_m(1));
  asset.product = {.files = meshed.files,
                   .bounds = job.bounds,
                   .settings = exported ? hash_values(job.declared, *exported) : job.declared,
                   .reads = reads};
  build.emit(asset, PavingFacts{meshed.facts.clearance, paved.footway_gap});
  build.add(std::move(asset));
}

/// Its skirts hang from just outside its edges.
Box ground_under(const StoredPiece& piece) { return piece.bounds.grown(1); }

std::vector<Box> ground_under(const std::vector<StoredPiece>& pieces) {
  std::vector<Box> areas;
  areas.reserve(pieces.size());
  for (const StoredPiece& piece : pieces) areas.push_back(ground_under(piece));
  return areas;
}

TaskGraph::Tasks carvings_under(const Terrain& terrain, const std::vector<Box>& areas) {
  TaskGraph::Tasks tasks;
  for (const Box& area : areas) {
    for (const Tile* tile : terrain.tiles_under(area)) {
      if (!tile->carving)
        throw std::logic_error(tile->subject.asset.text() + " is under a road, and is not to be carved");
      tasks.push_back(*tile->carving);
    }
  }
  sort_unique(tasks);
  return tasks;
}

TaskGraph::Task add_meshing(Build& build, Paved& paved, const std::shared_ptr<MeshJob>& job) {
  const Terrain& terrain = build.world().terrain;
  // Any cost puts a mesh before the tiles that wait, so that those under it are still in memory.
  const double cost = 1 + count_of(paved.pieces);
  for (const StoredPiece& piece : paved.pieces) job->bounds.add(piece.bounds);
  TaskGraph::Tasks first = carvings_under(terrain, ground_under(paved.pieces));
  if (job->structure) append(first, carvings_under(terrain, job->structure->areas));
  for (size_t i = 0; i < job->stretches.size(); ++i) {
    const auto store_stretch = [&build, &paved, job, i] {
      job->surfaces[i] = store_surface(build, paved.subject.asset, job->stretches[i], job->pivot);
    };
    first.push_back(
        build.tasks.add(store_stretch, carvings_under(terrain, ground_under(job->stretches[i].pieces)), cost));
  }
  return build.tasks.add([&build, &paved, job] { mesh(build, paved, *job); }, first, cost);
}

}  // namespace

std::vector<Earthwork> road_earthworks(const Build& build) {
  const World& world = build.world();
  std::vector<Earthwork> all;
  for (const auto& [id, paved] : world.paved) {
    Earthwork& work = all.emplace_back(Earthwork{id});
    for (const StoredPiece& piece : paved.pieces) {
      work.cost_us += distance(piece.bounds.low, piece.bounds.high) * cost_us_a_metre;
      work.areas.push_back(ground_under(piece));
    }
    if (!work.areas.empty()) work.at = work.areas[work.areas.size() / 2].centre();
    const Road* road = id.is(road_id) ? world.find_road(id.name()) : nullptr;
    if (road == nullptr) continue;
    if (const auto structure = plan_structure(world, static_cast<int>(road - world.network.roads.data())))
      append(work.areas, structure->areas);
  }
  return all;
}

TaskGraph::Tasks add_meshing_tasks(Build& build, const Wanted& wanted) {
  World& world = build.world();
  const Network& network = world.network;
  std::map<AssetId, Marks> paint = paint_network(network, world.standards, in_parallel);
  AssetIds ids;
  for (const Road& road : network.roads) ids.push_back(road_id(road.name));
  for (const Junction& junction : network.junctions) ids.push_back(junction_id(junction.name));
  std::vector<std::shared_ptr<MeshJob>> jobs(ids.size());
  in_parallel(ids.size(), [&](size_t number) {
    const bool is_road = number < network.roads.size();
    Marks& marks = paint.at(ids[number]);
    jobs[number] =
        std::make_shared<MeshJob>(is_road ? road_job(build, number, marks)
                                          : junction_job(world, network.junctions[number - network.roads.size()]));
    jobs[number]->marks = std::move(marks);
    if (is_road) build.diagnostics.validate(world.paved.at(ids[number]).subject, road_facts(world, number));
  });
  TaskGraph::Tasks tasks;
  for (size_t number = 0; number < ids.size(); ++number) {
    if (wanted(ids[number])) tasks.push_back(add_meshing(build, world.paved.at(ids[number]), jobs[number]));
  }
  return tasks;
}

void describe_road(const World& world, const std::string& name, Json& facts) {
  const auto& roads = world.network.roads;
  const auto road = std::find_if(roads.begin(), roads.end(), [&](const Road& other) { return other.name == name; });
  if (road == roads.end()) return;
  const MarkingRules& rules = world.standards.markings;
  Json published = road_json(*road, {}, schedule_lines(road->design, rules), rules.drive_on_right);
  for (const char* key : {"version", "markings", "centreline"}) published.erase(key);
  facts.update(published);
}

}  // namespace bakewell
