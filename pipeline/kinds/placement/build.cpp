#include "kinds/placement/build.h"

#include <map>
#include "assets/build.h"
#include "core/json.h"
#include "kinds/mesh/facts.h"
#include "kinds/mesh/spec.h"
#include "kinds/placement/along.h"
#include "kinds/placement/cell_props.h"
#include "kinds/placement/facts.h"
#include "kinds/placement/instances.h"
#include "kinds/placement/into_lanes.h"
#include "kinds/placement/under_decks.h"
#include "kinds/road/engine_origin.h"
#include "world/recorded_survey.h"
#include "world/terrain_readings.h"

namespace bakewell {
namespace {

constexpr double seating_square_m = 128;

std::vector<Seat> seat_on_ground(StepContext& step, const std::vector<DrawnPoint>& points) {
  // Square by square, so that each tile is loaded about once whatever the order of the points.
  std::map<Cell, std::vector<size_t>> by_square;
  for (size_t i = 0; i < points.size(); ++i) by_square[cell_at(points[i].at, seating_square_m)].push_back(i);
  const std::vector<Cell> squares = keys_of(by_square);
  std::vector<Seat> found(points.size());
  step.in_parts(squares.size(), [&](size_t square, StepContext& part) {
    RecordedSurvey survey(part);
    for (const size_t i : by_square.at(squares[square])) {
      const SurfaceStack stack = survey.stack_at(round_mm(points[i].at));
      found[i] = {round_mm(points[i].at), stack.empty() ? std::nullopt : std::optional(stack.front())};
    }
  });
  return found;
}

constexpr Step seat_step({"seat", 2}, seat_on_ground);

std::optional<Computed<std::vector<Seat>>> seat_points(Build& build, const Declared<PlacementSpec>& placement,
                                                       Names& ids) {
  const auto source = load_points(build, placement.subject, placement.spec.source, 1);
  if (!source) {
    build.engine.skip(placement.subject.asset, seat_step);
    return std::nullopt;
  }
  auto seats = build.engine.run(placement.subject.asset, seat_step, source->value.points);
  ids = source->value.ids;
  append(seats.reads, source->reads);
  return seats;
}

std::string placement_text(const std::vector<Seat>& seats, const Names& ids, const std::string& mesh) {
  Json list = Json::array();
  for (const Seat& seat : seats) {
    const Surface& surface = seat.surface.value();
    const Vec3 normal = normal_of_slope(surface.slope);
    list.push_back({{"x", seat.at.x},
                    {"y", seat.at.y},
                    {"z", surface.z},
                    {"surface", surface.owner.text()},
                    {"normal", {round_to(normal.x, 1e4), round_to(normal.y, 1e4), round_to(normal.z, 1e4)}}});
    if (seat.heading_deg) list.back()["heading"] = *seat.heading_deg;
    if (list.size() <= ids.size() && !ids[list.size() - 1].empty()) list.back()["id"] = ids[list.size() - 1];
  }
  Json document{{"version", 1}, {"points", std::move(list)}};
  if (!mesh.empty()) document["mesh"] = mesh;
  return json_text(document);
}

}  // namespace

std::vector<Box> ground_of_placement(Build& build, const Declared<PlacementSpec>& placement) {
  if (!placement.spec.along.empty()) return ground_along_roads(build, placement.spec);
  std::vector<Vec2> places;
  if (const auto source = load_points(build, placement.subject, placement.spec.source, 1)) {
    for (const DrawnPoint& point : source->value.points) places.push_back(point.at);
  }
  return ground_around(places);
}

void build_placement(Build& build, const Declared<PlacementSpec>& placement, Asset& asset) {
  const PlacementSpec& spec = placement.spec;
  Names ids;
  const auto seats = spec.along.empty() ? seat_points(build, placement, ids) : seat_along_roads(build, spec, asset);
  if (!seats) return;

  Product product{.settings = hash_values(spec), .reads = seats->reads};
  PlacementFacts facts{.point_count = seats->value.size(),
                       .has_mesh = !spec.mesh.empty(),
                       .is_meant_on_road = spec.is_meant_on_road,
                       .follows_roads = !spec.along.empty()};
  facts.has_published_road = std::any_of(asset.uses.begin(), asset.uses.end(), [&](const AssetId& used) {
    return used.is(road_id) && build.is_publishable(used);
  });
  const auto* mesh = spec.mesh.empty() ? nullptr : build.facts_of<MeshFacts>(mesh_id(spec.mesh));
  std::vector<Reading> readings;
  for (const Seat& seat : seats->value) {
    if (!seat.surface) {
      facts.unseated.push_back(seat.at);
      continue;
    }
    if (const auto deck = mesh != nullptr ? deck_pierced_by(build.world(), seat, mesh->inspection) : std::nullopt) {
      facts.point_count -= size_t{facts.follows_roads};
      if (facts.follows_roads) continue;
      facts.through_decks.emplace_back(seat.at, *deck);
    }
    facts.seats.push_back(seat);
    product.bounds.add(seat.at);
    asset.needs.push_back(seat.surface->owner);
    if (!seat.surface->paving) readings.push_back({seat.at, seat.surface->z, seat.surface->owner});
  }
  if (mesh != nullptr && !spec.is_meant_on_road)
    facts.into_lanes = seats_reaching_into_lanes(build, asset.subject.asset, facts.seats, mesh->inspection);
  sort_unique(asset.needs);
  build.diagnostics.validate(asset.subject, readings_of_terrain(build.engine, std::move(readings)));
  if (facts.unseated.empty()) {
    product.files = {{"placements/" + placement.name + ".json",
                      build.engine.blobs().keep(placement_text(facts.seats, ids, spec.mesh))}};
    append(product.files, copies_for_engine(build, product.files.front()));
    append(product.files, export_placement(build, placement, facts.seats));
    append(product.files, put_props_in_cells(build, placement, facts.seats));
    asset.product = std::move(product);
  }
  build.emit(asset, std::move(facts));
}

}  // namespace bakewell
