#include "kinds/road/sources.h"

#include <algorithm>

#include "formats/network_source.h"
#include "kinds/road/customs.h"
#include "kinds/road/edits.h"
#include "kinds/road/facts.h"
#include "kinds/road/locks.h"
#include "kinds/road/settling/records.h"
#include "sources/feature_batches.h"
#include "sources/map_files.h"
#include "world/world.h"

namespace bakewell {
namespace {

/// All that a network's unit needs, so that an edit of its file does not load the project.
struct NetworkEntry {
  Declared<NetworkSpec> network;
  std::optional<WorldFrame> world;
  Names files;
};

struct RoadOrigin {
  Location where;
  AssetIds uses;
  std::string street;
  Location feature;
};

constexpr UnitKind manifest_roads_unit{"roads of manifests", true};
constexpr UnitKind network_unit{"network", true};
// By name.
constexpr Index<NetworkEntry> networks_index{"networks"};
constexpr Index<RoadOrigin> origins_index{"origins of roads"};
constexpr Index<MappedJunction> mapped_junctions_index{"junctions of moved roads"};

struct NetworkFile {
  std::optional<SourceFault> fault;
  NetworkRoads roads;
};

void count_stray_arrows(const RoadStandards& standards, NetworkRoads& roads) {
  for (const NetworkRoads::Entry& road : roads.roads) {
    for (const int flow : {1, -1}) {
      const int arrow_count = count_of(road.spec.law.flows[index_of_flow(flow)].arrows);
      if (arrow_count > 0 && arrow_count != design_road(road.spec, standards, false).section.lane_count(flow))
        ++roads.unread_tags["turn:lanes that does not match the count of lanes"];
    }
  }
}

NetworkFile read_network(StepContext& step, NetworkSource network, const std::optional<WorldFrame>& world,
                         const RoadStandards& standards, const TagTable& table, const Unkeyed<FeatureParser>& parse) {
  if (world) network.world = world->bounds();
  network.least_length_m = standards.road_limits.least_length_m;
  const MapShapes shapes{.keys_of_points = network.has_osm_preset ? table.keys_of_points() : Names{}};
  NetworkFile file;
  try {
    auto features = read_map_features(step, world, network.source, shapes, file.fault, parse.value);
    if (!features) return file;
    const auto outer_m = [&](const RoadSpec& road) {
      // The side of the road only mirrors it.
      const CrossSection section = design_road(road, standards, false).section;
      return section.width_m / 2 + std::max(section.sides[left_hand].width_m, section.sides[right_hand].width_m);
    };
    file.roads = roads_of_features(*features, network, keys_of(standards.road_types), table, in_parallel, outer_m);
    // To free their tags takes a large town longer than many a step.
    in_parallel_batches(features->size(), [&](size_t i) { (*features)[i] = {}; });
  } catch (const FormatError& error) {
    file.fault = {SourceFault::Kind::unreadable, network.source, error.what()};
  }
  return file;
}

constexpr Step read_step({"read", 13}, read_network);

Asset asset_of_road(const std::string& name, const RoadOrigin& origin) {
  Asset asset{{.subject = {road_id(name), origin.where}, .uses = origin.uses}};
  asset.alias = origin.street;
  asset.feature = origin.feature;
  return asset;
}

void put_road(Graph& graph, const std::string& name, const RoadOrigin& origin, const RoadSpec& spec) {
  graph.put(origins_index, name, origin);
  Round::put_for_all(graph, specs_index, name, spec);
}

void report_left_out(Build& build, const Subject& subject, const NetworkRoads::LeftOut& line) {
  if (line.remedy.empty()) return build.diagnostics.validate(subject, UnbuiltLine{line.at, line.cause});
  build.diagnostics.validate(subject, RoadRefusal{RoadRefusal::Kind::degenerate, line.at, line.cause, line.remedy});
}

void add_network(Build& build, const NetworkEntry& entry) {
  const Declared<NetworkSpec>& network = entry.network;
  const auto& table = build.settings.rules.standards.get<TagTable>();
  NetworkFile file = build.engine
                         .run(network.subject.asset, read_step, network.spec.file, entry.world, build.world().standards,
                              table, {parser_in_batches(build.engine, network.subject.asset)})
                         .value;
  Asset whole{{network.subject, entry.files}};
  whole.has_outputs = false;
  build.add(std::move(whole));
  if (file.fault) return build.diagnostics.validate(network.subject, *file.fault);
  build.diagnostics.validate(network.subject, file.roads.gaps);
  std::vector<MovedRoad> moved;
  for (const IdleEdit& edit : apply_edits(network, file.roads, moved))
    build.diagnostics.validate(network.subject, edit);
  // Only now, as an edit may change a road's lanes.
  count_stray_arrows(build.world().standards, file.roads);
  build.diagnostics.validate(network.subject, TagCounts{file.roads.unknown_tags, file.roads.no_roads,
                                                        file.roads.namesake_tags, file.roads.unread_tags});
  const auto name_of = [&](const std::string& id) { return network.name + "/" + id; };
  const auto lock_of_road = [&](const std::string& id) { return build.graph.first(locks_index, name_of(id)); };
  for (const auto& [own, other, at] :
       rejoin_moved_roads(moved, build.world().standards.road_limits, lock_of_road, file.roads.roads))
    build.graph.put(mapped_junctions_index, name_of(own), {name_of(own), name_of(other), at});

  const auto origin_of = [&](const std::string& street, int line_in_file) {
    return RoadOrigin{network.subject.where, {network.subject.asset}, street, {network.spec.file.source, line_in_file}};
  };
  std::vector<const RoadSpec*> specs;
  for (NetworkRoads::Entry& road : file.roads.roads) {
    specs.push_back(&road.spec);
    for (TurnRestriction& restriction : road.spec.law.restrictions) {
      restriction.to = name_of(restriction.to);
      for (std::string& earlier : restriction.after) earlier = name_of(earlier);
    }
  }
  const auto map = network.spec.file.has_osm_preset ? std::optional(network.subject) : std::nullopt;
  in_parallel(2, [&](size_t job) {
    if (job == 0) return put_evidence_of_customs(build, specs, map);
    in_parallel_batches(specs.size(), [&](size_t i) {
      const NetworkRoads::Entry& road = file.roads.roads[i];
      put_road(build.graph, name_of(road.id), origin_of(road.spec.street, road.line_in_file), road.spec);
    });
  });
  for (const auto& line : file.roads.left_out) {
    Asset asset = asset_of_road(name_of(line.id), origin_of(line.street, line.line_in_file));
    report_left_out(build, asset.subject, line);
    build.add(std::move(asset));
  }
}

void put_manifest_roads(Build& build) {
  const Project& project = build.project();
  put_locks(build);
  std::vector<const RoadSpec*> specs;
  for (const auto& road : project.declared<RoadSpec>()) {
    put_road(build.graph, road.name, {road.subject.where, {}, road.spec.street}, road.spec);
    specs.push_back(&road.spec);
  }
  put_evidence_of_customs(build, specs, std::nullopt);
  for (const auto& network : project.declared<NetworkSpec>())
    build.graph.put(networks_index, network.name,
                    {network, world_frame(project), with_side_files(project, network.spec.file.source)});
}

}  // namespace

Asset declared_road(const Build& build, const std::string& name) {
  return asset_of_road(name, build.graph.first(origins_index, name).value());
}

bool is_road_declared(const Build& build, const std::string& name) { return build.graph.has(origins_index, name); }

std::vector<MappedJunction> mapped_junctions_of(const Build& build, const std::string& name) {
  return build.graph.entries(mapped_junctions_index, name);
}

void follow_networks(Graph& graph) { graph.follow(networks_index, network_unit); }

void read_roads(Build& build) {
  build.graph.update_one(manifest_roads_unit, "", [&] { put_manifest_roads(build); });
  build.update(network_unit, "Reading roads", [&](const std::string& name) {
    if (const auto entry = build.graph.first(networks_index, name)) add_network(build, *entry);
  });
  update_customs(build);
}

}  // namespace bakewell
