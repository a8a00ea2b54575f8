#include "kinds/road/sources.h"

#include <algorithm>

#include "formats/network_source.h"
#include "kinds/road/facts.h"
#include "world/world.h"

namespace bakewell {
namespace {

constexpr StepKind read_step{"read", 2};

struct NetworkFile {
  std::optional<SourceFault> fault;
  NetworkRoads roads;
};

NetworkFile load_network(Build& build, const Declared<NetworkSpec>& network) {
  const RoadStandards& standards = road_standards(build.project);
  return build.engine
      .run(network.subject.asset, read_step, hash_values(network.spec, keys_of(standards.road_types)),
           [&](StepContext& step) {
             NetworkFile file;
             try {
               if (const auto bytes = step.read_source(network.spec.source, file.fault, most_point_file_bytes))
                 file.roads = roads_of_features(read_geojson(*bytes), network.spec, standards);
             } catch (const FormatError& error) {
               file.fault = {SourceFault::Kind::unreadable, network.spec.source, error.what()};
             }
             return file;
           })
      .value;
}

}  // namespace

std::vector<Declared<RoadSpec>> gather_roads(Build& build) {
  std::vector<Declared<RoadSpec>> roads = build.project.declared<RoadSpec>();
  for (const auto& road : roads) build.add({{road.subject}});
  for (const auto& network : build.project.declared<NetworkSpec>()) {
    NetworkFile file = load_network(build, network);
    build.add({{network.subject, {network.spec.source}}});
    if (file.fault) build.verdict.judge(network.subject, *file.fault);
    const auto declare = [&](const std::string& id) {
      Subject subject{road_id(network.name + "/" + id), network.subject.where};
      build.add({{.subject = subject, .uses = {network.subject.asset}}});
      return subject;
    };
    for (auto& road : file.roads.roads)
      roads.push_back({declare(road.id), network.name + "/" + road.id, std::move(road.spec)});
    for (const auto& line : file.roads.left_out) {
      const Subject subject = declare(line.id);
      if (line.remedy.empty()) {
        build.verdict.judge(subject, UnbuiltLine{line.at, line.cause});
      } else {
        build.verdict.judge(subject, RoadRefusal{RoadRefusal::Kind::degenerate, line.at, line.cause, line.remedy});
      }
    }
  }
  std::sort(roads.begin(), roads.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
  return roads;
}

}  // namespace bakewell
