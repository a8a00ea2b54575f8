#include "steps/pipeline.h"

#include <fmt/format.h>

#include "core/files.h"
#include "core/groups.h"
#include "steps/bakes.h"
#include "steps/models.h"
#include "terrain/tiles.h"

namespace bakewell {
namespace {

constexpr int attempts_on_a_damaged_cache = 5;

bool names_asset(const std::string& target, const std::string& id) {
  const bool tile_of_landscape =
      target.starts_with("landscape/") && id.starts_with("tile/" + target.substr(target.find('/') + 1) + "/");
  const bool road_of_network =
      target.starts_with("network/") && id.starts_with("road/" + target.substr(target.find('/') + 1) + "/");
  return name_matches(target, id) || id.starts_with(target + "/") || id.substr(id.find('/') + 1) == target ||
         tile_of_landscape || road_of_network;
}

bool is_model(const std::string& target) {
  return target.starts_with("mesh/") || target.starts_with("character/") || target.starts_with("clip/");
}

void build_bakes(Build& build, World& world, const Wanted& wanted) {
  const Project& project = build.project;
  TaskGraph graph;
  std::vector<std::vector<Vec2>> paths(project.routes.size() + 1);
  std::map<size_t, TaskGraph::Task> tasks;
  const auto route_task = [&](size_t route) {
    if (!tasks.contains(route))
      tasks[route] = graph.add([&, route] { paths[route] = build_route(build, world, project.routes[route]); });
    return tasks[route];
  };
  for (size_t route = 0; route < project.routes.size(); ++route) {
    if (wanted(project.routes[route].subject.asset)) route_task(route);
  }
  for (const auto& placement : project.placements) {
    if (wanted(placement.subject.asset)) graph.add([&] { build_placement(build, world, placement); });
  }
  for (const auto& bake : project.bakes) {
    if (!wanted(bake.subject.asset)) continue;
    const auto route = find_named(project.routes, bake.spec.along_route);
    graph.add([&, route] { build_bake(build, world, bake, paths[route.value_or(project.routes.size())]); },
              route ? std::vector{route_task(*route)} : std::vector<TaskGraph::Task>{});
  }
  graph.run("Baking", build.progress);
}

std::set<std::string> select(const Build& build, const Names& targets, const Names& files) {
  std::set<std::string> scope;
  for (const std::string& file : files) scope.merge(assets_touched_by(build, file));
  for (const std::string& target : targets) {
    bool found = false;
    for (const auto& entry : build.assets) {
      if (names_asset(target, entry.first)) found = scope.insert(entry.first).first != scope.end();
    }
    if (found) continue;
    Names known = keys_of(build.assets);
    for (const auto& mesh : build.project.meshes) known.push_back(mesh.subject.asset);
    for (const auto& route : build.project.routes) known.push_back(route.subject.asset);
    throw UsageError(fmt::format("there is no asset or file '{}'.{} `bakewell graph` lists the assets", target,
                                 did_you_mean(target, known)));
  }
  for (const auto& [id, asset] : build.assets) {
    const auto selected = [&](const std::string& other) { return other.starts_with("road/") && scope.contains(other); };
    if (id.starts_with("junction/") && std::any_of(asset.uses.begin(), asset.uses.end(), selected)) scope.insert(id);
  }
  for (Names open(scope.begin(), scope.end()); !open.empty();) {
    const auto asset = build.assets.find(open.back());
    open.pop_back();
    if (asset == build.assets.end()) continue;
    for (const Names* others : {&asset->second.needs, &asset->second.uses}) {
      std::copy_if(others->begin(), others->end(), std::back_inserter(open),
                   [&](const std::string& other) { return scope.insert(other).second; });
    }
  }
  return scope;
}

void run_stages(const Project& project, const Request& request, const std::function<void(Session&)>& use) {
  Names targets;
  Names files;
  for (const std::string& target : request.targets) {
    const std::string path = project_path(project, request.folder, target);
    stamp_of(join_path(project.root, path)) ? files.push_back(path) : targets.push_back(target);
  }
  for (const std::string& file : request.files.value_or(Names{}))
    files.push_back(project_path(project, request.folder, file));
  const bool whole = request.targets.empty() && !request.files;
  const bool everything = targets.empty() || !files.empty();
  const Wanted wanted = [&](const std::string& id) {
    return everything || std::any_of(targets.begin(), targets.end(),
                                     [&](const std::string& target) { return names_asset(target, id); });
  };
  Build build(project, request.goal, request.progress);
  World world(build.engine);
  try {
    build_models(build, wanted);
    if (everything || !std::all_of(targets.begin(), targets.end(), is_model)) {
      build_world(build, world);
      build_bakes(build, world, wanted);
    }
    for (const auto& [id, asset] : build.assets) {
      const auto is_lost = [&](const std::string& other) { return !build.is_publishable(other); };
      if (std::any_of(asset.needs.begin(), asset.needs.end(), is_lost)) build.engine.skip(id, {"publish"});
    }
    if (whole) build.verdict.report_unused_waivers();
    Session session{build, world, whole, select(build, targets, files), files};
    use(session);
  } catch (const CacheDamaged&) {
    build.engine.state().save();
    throw;
  }
  build.engine.finish();
}

}  // namespace

std::string project_path(const Project& project, const std::string& start_folder, const std::string& typed) {
  for (const std::string& folder : {start_folder, std::string(".")}) {
    std::string path = relative_path(absolute_path(join_path(folder, normal_path(typed))), project.root);
    if (stamp_of(join_path(project.root, path)) || typed.starts_with('/')) return path;
  }
  return normal_path(typed);
}

std::set<std::string> assets_touched_by(const Build& build, const std::string& file) {
  const bool touches_all = file == project_file || contains(build.project.rules_files, file);
  // A texture that is gone was found by its name alone, which is all that its mesh still knows of it.
  const bool gone = !stamp_of(join_path(build.project.root, file));
  const auto is_it = [&, name = lower_case(file_name_of(file))](const std::string& source) {
    return gone ? lower_case(file_name_of(source)) == name : source == file;
  };
  std::set<std::string> touched;
  for (size_t before = ~size_t{0}; before != touched.size();) {
    before = touched.size();
    const auto is_touched = [&](const std::string& other) { return touched.contains(other); };
    for (const auto& [id, asset] : build.assets) {
      if (touches_all || asset.subject.where.file == file ||
          std::any_of(asset.sources.begin(), asset.sources.end(), is_it) ||
          std::any_of(asset.needs.begin(), asset.needs.end(), is_touched) ||
          std::any_of(asset.uses.begin(), asset.uses.end(), is_touched)) {
        touched.insert(id);
      }
    }
  }
  // A road is carved into every tile that it comes near, and that is as far as it spreads.
  const RoadLimits& limits = build.project.rules.road_limits;
  const double reach_m = CarveRules{limits.formation_m, limits.batter_percent, limits.cut_or_fill_m}.reach_m(1);
  std::vector<Box> roads;
  for (const std::string& id : touched) {
    const auto& product = build.assets.at(id).product;
    if (product && id.starts_with("road/")) roads.push_back(product->bounds.grown(reach_m));
  }
  for (const auto& [id, asset] : build.assets) {
    if (!id.starts_with("tile/") || !asset.product) continue;
    if (std::any_of(roads.begin(), roads.end(),
                    [bounds = asset.product->bounds](const Box& road) { return road.overlaps(bounds); }))
      touched.insert(id);
  }
  return touched;
}

bool Session::covers(const Finding& finding) const {
  const auto names_it = [&](const std::string& file) {
    return file == finding.subject.where.file || (finding.rule == "tile-orphan" && parse_tile_name(file) &&
                                                  folder_of(file) == folder_of(finding.subject.where.file));
  };
  return covers(finding.subject.asset) || std::any_of(files.begin(), files.end(), names_it);
}

std::string prepare_state_folder(std::string folder) {
  if (!stamp_of(folder + "/.gitignore")) write_file(folder + "/.gitignore", "*\n");
  return folder;
}

void with_session(const Project& project, const Request& request, const std::function<void(Session&)>& use) {
  const std::string state = prepare_state_folder(project.state);
  const FileLock lock(state + "/lock",
                      [] { fmt::print(stderr, "Waiting for another bakewell in this project to finish.\n"); });
  for (int attempt = 1;; ++attempt) {
    try {
      with_jobs(request.jobs, [&] { run_stages(project, request, use); });
      return;
    } catch (const CacheDamaged& damage) {
      if (attempt == attempts_on_a_damaged_cache) throw MachineError(std::string(damage.what()) + "; delete " + state);
      // Where one entry is damaged, others are likely to be.
      if (attempt == 3) remove_tree(state + "/cache");
    }
  }
}

}  // namespace bakewell
