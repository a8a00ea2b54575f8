#include "kinds/export/graph_export.h"

#include <array>

#include "assets/build.h"
#include "core/json.h"
#include "geometry/exports/way_graph.h"
#include "kinds/road/engine_form.h"
#include "kinds/road/engine_origin.h"
#include "world/recorded_survey.h"

namespace bakewell {
namespace {

std::string graph_text(const WayGraph& graph, const WayNetwork& network, Vec2 shift) {
  const auto shifted = [&](Vec3 point) { return json_point(at_height(point.xy() + shift, point.z)); };
  constexpr std::array<const char*, 6> kinds{"lane", "turn", "change", "footway", "corner", "crossing"};
  Json nodes = Json::array();
  for (const Vec3& node : graph.nodes) nodes.push_back(shifted(node));
  Json edges = Json::array();
  for (const WayGraph::Edge& edge : graph.edges) {
    const bool for_traffic = edge.kind <= WayGraph::Kind::change;
    const Road& road = network.roads[edge.road];
    Json points = Json::array();
    double length_m = 0;
    for (size_t i = 0; i < edge.points.size(); ++i) {
      points.push_back(shifted(edge.points[i]));
      if (i > 0) length_m += distance(edge.points[i - 1].xy(), edge.points[i].xy());
    }
    Json& item = edges.emplace_back(Json{{"id", edge.id},
                                         {"kind", kinds[static_cast<size_t>(edge.kind)]},
                                         {"from", edge.from},
                                         {"to", edge.to},
                                         {"two_way", !for_traffic},
                                         {"road", road.name},
                                         {"length", round_mm(length_m)}});
    if (for_traffic) item["lane"] = edge.lane;
    if (for_traffic) item["speed_kph"] = round_to(road.design.type.speed_kph, 10);
    if (edge.is_marked) item["marked"] = *edge.is_marked;
    item["points"] = std::move(points);
  }
  return json_text({{"version", 1},
                    {"drive_on", network.drive_on_right ? "right" : "left"},
                    {"nodes", std::move(nodes)},
                    {"edges", std::move(edges)}});
}

Hash store_graph(StepContext& step, const std::vector<Road>& roads, const std::vector<std::vector<double>>& centre_z,
                 const LinkMap& map, bool drive_on_right, Vec2 shift) {
  const WayNetwork network{roads, centre_z, map, drive_on_right};
  RecordedSurvey survey(step);
  return step.store(graph_text(build_way_graph(network, survey), network, shift));
}

constexpr Step graph_step({"graph", 3, true}, store_graph);

}  // namespace

void export_graph(Build& build, Asset& asset) {
  World& world = build.world();
  Product product;
  std::vector<bool> published;
  for (const Road& road : world.network.roads) {
    const Asset* built = build.find(road_id(road.name));
    published.push_back(build.is_publishable(built->subject.asset));
    if (!published.back()) continue;
    asset.uses.push_back(built->subject.asset);
    if (built->product) product.bounds.add(built->product->bounds);
  }
  if (build.goal != Goal::check) {
    const auto shift = engine_shift(build);
    if (!shift) return;
    const std::vector<Road>& roads = world.network.roads;
    const auto file = build.engine.try_run(asset.subject.asset, graph_step, roads, world.centre_z,
                                           map_links(roads, world.network.intersections, published),
                                           world.standards.markings.drive_on_right, *shift);
    product.files = {{"engine/graph.json", file ? file->value : Hash{}}};
  }
  asset.product = std::move(product);
}

}  // namespace bakewell
