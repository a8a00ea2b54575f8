#include "kinds/export/graph_export.h"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <numeric>
#include <unordered_map>

#include "core/json.h"
#include "kinds/road/customs.h"
#include "kinds/road/engine_origin.h"
#include "kinds/road/lane_graph_parts.h"
#include "kinds/road/road_sets.h"
#include "world/recorded_survey.h"
#include "world/world.h"

namespace bakewell {
namespace {

/// A part as text, but for the numbers of its nodes, which are known only when all are put together.
struct WrittenPart {
  struct Node {
    std::string name;
    std::string text;
  };
  struct Edge {
    std::string opening;
    int from = 0;
    int to = 0;
    std::string rest;
  };

  std::vector<Node> nodes;
  std::vector<Edge> edges;
};

/// One of the graph's files.
struct GraphForm {
  std::string path;
  Vec2 shift;
  bool has_gltf_axes = false;

  Json point(Vec3 at) const {
    const Vec2 place = at.xy() + shift;
    return json_point(has_gltf_axes ? Vec3{place.x, at.z, place.y} : at_height(place, at.z));
  }
};

/// A long road is in many parts, and is slow to hash for each.
struct RoadsOfPart {
  RoadSet set;
  std::vector<Hash> plans;

  Hash cache_key() const { return hash_values(plans, set.centre_z); }
};

struct DrawnPart {
  Cell cell;
  Names roads;              ///< That start, end or meet in it.
  Box bounds;               ///< Of those.
  std::vector<Hash> blobs;  ///< For each form. None if a check or a dry run has left it undone.
};

constexpr UnitKind lane_graph_part_unit{"lane graph part"};
constexpr Index<Kept<DrawnPart>> drawn_parts_index{"drawn lane graph parts"};

/// None while the shift cannot be told.
std::vector<GraphForm> graph_forms(const Build& build) {
  const EngineSettings settings = engine_settings(build);
  std::vector<GraphForm> forms;
  if (!settings.shift) return forms;
  if (settings.exports.has_graph_file) forms.push_back({"engine/graph.json", *settings.shift, false});
  if (settings.exports.has_world_graph)
    forms.push_back({std::string(world_folder) + "graph.json", *settings.shift, true});
  return forms;
}

void write_traffic(const WayGraph::Edge& edge, const WayGraph::Traffic& traffic, Json& json) {
  json["lane"] = edge.lane;
  json["speed_kph"] = round_to(traffic.speed_kph, 10);
  json["advised_kph"] = traffic.advised_kph;
  if (traffic.control != Control::none) json["control"] = control_names[static_cast<size_t>(traffic.control)];
  if (!traffic.signals.empty()) json["junction"] = traffic.signals;
  if (edge.kind != WayGraph::Kind::lane) json["gives_way_to"] = traffic.gives_way_to;
  if (!traffic.by.empty()) json["by"] = traffic.by;
  for (const TurnRestriction& ban : traffic.bans)
    json["banned_after"].push_back({{"roads", ban.after}, {"modes", ban.binds.names()}});
}

WrittenPart::Edge write_edge(const WayGraph::Edge& edge, const Road& road, const GraphForm& form) {
  constexpr std::array<const char*, 6> kinds{"lane", "turn", "change", "footway", "corner", "crossing"};
  Json points = Json::array();
  double length_m = 0;
  for (size_t i = 0; i < edge.points.size(); ++i) {
    points.push_back(form.point(edge.points[i]));
    if (i > 0) length_m += distance(edge.points[i - 1].xy(), edge.points[i].xy());
  }
  Json rest{{"two_way", !edge.traffic}, {"road", road.name}, {"length", round_mm(length_m)}};
  rest["modes"] = (edge.traffic ? edge.traffic->modes : Modes::of({TravelMode::foot})).names();
  if (edge.traffic) write_traffic(edge, *edge.traffic, rest);
  if (edge.is_marked) rest["marked"] = *edge.is_marked;
  rest["points"] = std::move(points);
  const std::string opening =
      fmt::format(R"({{"id":{},"kind":"{}")", json_quoted(edge.id), kinds[static_cast<size_t>(edge.kind)]);
  return {opening, edge.from, edge.to, compact_json(rest).substr(1)};
}

std::vector<Hash> store_part(StepContext& step, Cell cell, const RoadsOfPart& roads, double sideways_m_s2,
                             const std::vector<GraphForm>& forms) {
  RecordedSurvey survey(step, RecordedSurvey::TerrainUse::never);
  const WayGraph graph = draw_way_part(cell, roads.set, sideways_m_s2, survey);
  std::vector<Hash> blobs;
  for (const GraphForm& form : forms) {
    WrittenPart part;
    for (const auto& [name, at] : graph.nodes) part.nodes.push_back({name, compact_json(form.point(at))});
    for (const WayGraph::Edge& edge : graph.edges)
      part.edges.push_back(write_edge(edge, roads.set.roads[edge.road], form));
    blobs.push_back(step.store(to_bytes(part)));
  }
  return blobs;
}

/// Laid out as `json_text` would. A city's is many megabytes, so it is put together in one buffer.
Hash store_graph(StepContext& step, const std::vector<Hash>& blobs, bool drive_on_right) {
  constexpr size_t most_bytes_round_an_edge = 40;
  std::vector<WrittenPart> parts(blobs.size());
  step.in_parts(blobs.size(), [&](size_t i, StepContext& own) { parts[i] = own.blobs().load<WrittenPart>(blobs[i]); });
  std::string text =
      fmt::format("{{\n  \"version\": 1,\n  \"drive_on\": \"{}\",\n  \"nodes\": [", drive_on_right ? "right" : "left");
  const auto start_item = [&]() -> std::string& { return text.append(text.ends_with('[') ? "\n    " : ",\n    "); };
  const auto end_list = [&]() -> std::string& { return text.append(text.ends_with('[') ? "]" : "\n  ]"); };

  std::unordered_map<std::string_view, size_t> numbers;
  numbers.reserve(std::transform_reduce(parts.begin(), parts.end(), size_t{0}, std::plus(),
                                        [](const WrittenPart& part) { return part.nodes.size(); }));
  std::vector<size_t> ends;
  size_t edge_bytes = 0;
  for (const WrittenPart& part : parts) {
    std::vector<std::optional<size_t>> known(part.nodes.size());
    for (const WrittenPart::Edge& edge : part.edges) {
      edge_bytes += edge.opening.size() + edge.rest.size() + most_bytes_round_an_edge;
      for (const int end : {edge.from, edge.to}) {
        if (!known.at(end)) {
          const auto [entry, is_new] = numbers.try_emplace(part.nodes[end].name, numbers.size());
          if (is_new) start_item().append(part.nodes[end].text);
          known[end] = entry->second;
        }
        ends.push_back(*known[end]);
      }
    }
  }
  end_list().append(",\n  \"edges\": [");
  text.reserve(text.size() + edge_bytes);
  auto end = ends.begin();
  for (const WrittenPart& part : parts) {
    for (const WrittenPart::Edge& edge : part.edges) {
      start_item().append(edge.opening).append(R"(,"from":)").append(std::to_string(*end++));
      text.append(R"(,"to":)").append(std::to_string(*end++)).append(",").append(edge.rest);
    }
  }
  return step.store(end_list().append("\n}\n"));
}

constexpr Step part_step({"ways", 3, true}, store_part);
constexpr Step graph_step({"graph", 4, true}, store_graph);

/// Adds roads to those named until every hub that the part needs is whole.
RoadsOfPart gather_roads_of_part(const World& world, Cell cell, Names names,
                                 const std::function<bool(const std::string&)>& is_published) {
  for (;;) {
    Names absent;
    RoadSet set = gather_road_set(world, names, absent);
    const LinkMap map = map_links(set.roads, set.intersections);
    const std::vector<int> needed = hubs_needed_by(cell, set.roads, map);
    for (size_t i = 0; i < absent.size(); ++i) {
      if (!absent[i].empty() && std::binary_search(needed.begin(), needed.end(), map.hubs_of_intersections[i]) &&
          is_published(absent[i]))
        names.push_back(absent[i]);
    }
    if (names.size() == set.roads.size()) {
      const auto centre_z = [&](int road) -> const std::vector<double>& {
        return *world.find_road(names[road]).value().centre_z;
      };
      add_heights_needed_by(cell, map, centre_z, set);
      RoadsOfPart roads{std::move(set)};
      for (const std::string& name : names) roads.plans.push_back(world.hash_of_plan(name));
      return roads;
    }
    sort_unique(names);
  }
}

void draw_part(Build& build, const std::string& key) {
  const auto is_published = [&](const std::string& road) { return build.is_publishable(road_id(road)); };
  DrawnPart part{parse_cell(key).value(), build.graph.entries(lane_graph_parts_index, key)};
  std::erase_if(part.roads, [&](const std::string& road) { return !is_published(road); });
  if (part.roads.empty()) return;
  std::sort(part.roads.begin(), part.roads.end());
  for (const std::string& road : part.roads) part.bounds.add(build.find(road_id(road))->product.value().bounds);
  if (const auto forms = graph_forms(build); !forms.empty() && build.goal != Goal::check) {
    const RoadsOfPart roads = gather_roads_of_part(build.world(), part.cell, part.roads, is_published);
    const double sideways_m_s2 = build.world().standards.traffic.sideways_m_s2;
    if (const auto drawn = build.engine.try_run(lane_graph_id(), part_step, part.cell, roads, sideways_m_s2, forms))
      part.blobs = drawn->value;
  }
  build.graph.put(drawn_parts_index, "", build.engine.values().keep(std::move(part)));
}

/// All zeros in a dry run that would have to compute it.
Hash join_parts(Build& build, const std::vector<const DrawnPart*>& parts, size_t form) {
  std::vector<Hash> blobs;
  for (const DrawnPart* part : parts) {
    if (part->blobs.empty()) return {};
    blobs.push_back(part->blobs.at(form));
  }
  const auto file = build.engine.try_run(lane_graph_id(), graph_step, blobs, drives_on_right(build));
  return file ? file->value : Hash{};
}

}  // namespace

void follow_lane_graph_parts(Graph& graph) { graph.follow(lane_graph_parts_index, lane_graph_part_unit); }

void update_lane_graph_parts(Build& build, const Wanted& is_declared) {
  build.update(lane_graph_part_unit, "Drawing the lane graph", [&](const std::string& key) {
    if (build.graph.has(lane_graph_parts_index, key) && is_declared(lane_graph_id())) draw_part(build, key);
  });
}

void export_graph(Build& build, Asset& asset) {
  std::vector<const DrawnPart*> parts;
  for (const Kept<DrawnPart>& kept : build.graph.entries(drawn_parts_index))
    parts.push_back(&build.engine.values()[kept]);
  std::sort(parts.begin(), parts.end(), [](const DrawnPart* a, const DrawnPart* b) { return a->cell < b->cell; });
  Product product;
  for (const DrawnPart* part : parts) {
    for (const std::string& road : part->roads) asset.uses.push_back(road_id(road));
    product.bounds.add(part->bounds);
  }
  sort_unique(asset.uses);
  if (build.goal != Goal::check) {
    if (!engine_shift(build)) return;
    for (const GraphForm& form : graph_forms(build))
      product.files.push_back({form.path, join_parts(build, parts, product.files.size())});
  }
  asset.product = std::move(product);
}

}  // namespace bakewell
