#include "kinds/road/sources.h"

#include <algorithm>

#include "formats/network_source.h"
#include "kinds/road/edits.h"
#include "kinds/road/facts.h"
#include "sources/map_files.h"
#include "world/world.h"

namespace bakewell {
namespace {

struct NetworkFile {
  std::optional<SourceFault> fault;
  NetworkRoads roads;
};

NetworkFile read_network(StepContext& step, NetworkSource network, const std::optional<WorldFrame>& world,
                         const Names& road_types, const TagTable& table) {
  if (world) network.world = world->bounds();
  const MapShapes shapes = network.has_osm_preset ? MapShapes::lines_and_crossings : MapShapes::lines;
  NetworkFile file;
  try {
    if (const auto features = read_map_features(step, world, network.source, shapes, file.fault))
      file.roads = roads_of_features(*features, network, road_types, table);
  } catch (const FormatError& error) {
    file.fault = {SourceFault::Kind::unreadable, network.source, error.what()};
  }
  return file;
}

constexpr Step read_step({"read", 9}, read_network);

NetworkFile load_network(Build& build, const AssetId& asset, const NetworkSource& network) {
  const Project& project = build.project();
  const Names road_types = keys_of(road_standards(project).road_types);
  const auto& table = project.rules.standards.get<TagTable>();
  return build.engine.run(asset, read_step, network, world_frame(project), road_types, table).value;
}

void add_network(Build& build, const Declared<NetworkSpec>& network, std::vector<Declared<RoadSpec>>& roads) {
  const std::string& source = network.spec.file.source;
  NetworkFile file = load_network(build, network.subject.asset, network.spec.file);
  Asset whole{{network.subject, with_side_files(build.project(), source)}};
  whole.has_outputs = false;
  build.add(std::move(whole));
  if (file.fault) return build.diagnostics.validate(network.subject, *file.fault);
  build.diagnostics.validate(network.subject,
                             TagCounts{file.roads.unknown_tags, file.roads.no_roads, file.roads.namesake_tags});
  build.diagnostics.validate(network.subject, file.roads.gaps);
  for (const IdleEdit& edit : apply_edits(network, file.roads)) build.diagnostics.validate(network.subject, edit);

  const auto declare = [&](const std::string& id, const std::string& street, int line_in_file) {
    Subject subject{road_id(network.name + "/" + id), network.subject.where};
    Asset asset{{.subject = subject, .uses = {network.subject.asset}}};
    asset.alias = street;
    asset.feature = {source, line_in_file};
    build.add(std::move(asset));
    return subject;
  };
  for (auto& road : file.roads.roads)
    roads.push_back(
        {declare(road.id, road.spec.street, road.line_in_file), network.name + "/" + road.id, std::move(road.spec)});
  for (const auto& line : file.roads.left_out) {
    const Subject subject = declare(line.id, line.street, line.line_in_file);
    if (line.remedy.empty()) {
      build.diagnostics.validate(subject, UnbuiltLine{line.at, line.cause});
    } else {
      build.diagnostics.validate(subject, RoadRefusal{RoadRefusal::Kind::degenerate, line.at, line.cause, line.remedy});
    }
  }
}

}  // namespace

std::vector<Declared<RoadSpec>> gather_roads(Build& build) {
  std::vector<Declared<RoadSpec>> roads = build.project().declared<RoadSpec>();
  for (const auto& road : roads) {
    Asset asset{{road.subject}};
    asset.alias = road.spec.street;
    build.add(std::move(asset));
  }
  for (const auto& network : build.project().declared<NetworkSpec>()) add_network(build, network, roads);
  std::sort(roads.begin(), roads.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
  return roads;
}

}  // namespace bakewell
