#include "kinds/placement/build.h"

#include "assets/build.h"
#include "core/json.h"
#include "kinds/placement/facts.h"
#include "world/recorded_survey.h"
#include "world/terrain_readings.h"

namespace bakewell {
namespace {

constexpr StepKind seat_step{"seat", 1};

}  // namespace

std::vector<Vec2> placement_places(Build& build, const Declared<PlacementSpec>& placement) {
  std::vector<Vec2> places;
  if (const auto source = load_points(build, placement.subject, placement.spec.source, 1)) {
    for (const DrawnPoint& point : source->value) places.push_back(point.at);
  }
  return places;
}

void build_placement(Build& build, const Declared<PlacementSpec>& placement, Asset& asset) {
  const PlacementSpec& spec = placement.spec;
  const auto source = load_points(build, placement.subject, spec.source, 1);
  if (!source) return build.engine.skip(placement.subject.asset, seat_step);
  const std::vector<DrawnPoint>& points = source->value;
  const auto seats = build.engine.run(asset.subject.asset, seat_step, hash_values(points), [&](StepContext& step) {
    RecordedSurvey survey(build.world(), step);
    std::vector<std::optional<Surface>> found;
    for (const DrawnPoint& point : points) {
      const SurfaceStack stack = survey.stack_at(round_mm(point.at));
      found.push_back(stack.empty() ? std::nullopt : std::optional(stack.front()));
    }
    return found;
  });
  Product product{.settings = hash_values(spec), .reads = seats.reads};
  append(product.reads, source->reads);
  Json list = Json::array();
  PlacementFacts facts{points.size()};
  std::vector<Reading> readings;
  for (size_t i = 0; i < points.size(); ++i) {
    const Vec2 at = round_mm(points[i].at);
    const auto& seat = seats.value[i];
    if (!seat) {
      facts.unseated.push_back(at);
      continue;
    }
    const Vec3 normal = normal_of_slope(seat->slope);
    list.push_back({{"x", at.x},
                    {"y", at.y},
                    {"z", seat->z},
                    {"surface", seat->owner.text()},
                    {"normal", {round_to(normal.x, 1e4), round_to(normal.y, 1e4), round_to(normal.z, 1e4)}}});
    product.bounds.add(at);
    asset.needs.push_back(seat->owner);
    if (!seat->paving) readings.push_back({at, seat->z, seat->owner});
  }
  sort_unique(asset.needs);
  build.verdict.judge(asset.subject, readings_of_terrain(build.engine, build.world(), std::move(readings)));
  Json document{{"version", 1}, {"points", list}};
  if (!spec.mesh.empty()) document["mesh"] = spec.mesh;
  product.files = {{"placements/" + placement.name + ".json", build.engine.blobs().keep(json_text(document))}};
  if (facts.unseated.empty()) asset.product = std::move(product);
  build.emit(asset, std::move(facts));
}

}  // namespace bakewell
