#include "steps/bakes.h"

#include <map>

namespace bakewell {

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

}  // namespace bakewell
