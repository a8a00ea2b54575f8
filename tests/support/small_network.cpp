#include "tests/support/small_network.h"

#include "geometry/roads/network/fitting.h"
#include "geometry/roads/network/junctions.h"
#include "geometry/roads/network/layout.h"
#include "geometry/roads/plan/draw.h"
#include "geometry/roads/plan/frames.h"
#include "geometry/roads/plan/snapping.h"
#include "geometry/roads/profile/climbs.h"
#include "geometry/roads/profile/clusters.h"
#include "geometry/roads/profile/low_crossings.h"
#include "geometry/roads/profile/open_road.h"
#include "geometry/roads/profile/refit.h"
#include "geometry/roads/surface/ribbon.h"
#include "loading/load_rules.h"
#include "manifest/project.h"

namespace bakewell {

const RoadStandards& usual_standards() { return default_rules().standards.get<RoadStandards>(); }

Road drawn_road(const std::string& name, const RoadSpec& spec) {
  const RoadDesign design = design_road(spec, usual_standards(), false);
  return {name, spec, design, draw_road(spec, design.section, usual_standards().road_limits)};
}

RoadSpec polyline(const std::string& type, const std::vector<Vec2>& points) {
  RoadSpec spec{type, {}, RoadShape::polyline};
  for (const Vec2 point : points) spec.points.push_back({point});
  return spec;
}

SmallNetwork::SmallNetwork(const std::map<std::string, RoadSpec>& specs) {
  std::vector<Road> drawn;
  drawn.reserve(specs.size());
  for (const auto& [name, spec] : specs) drawn.push_back(drawn_road(name, spec));
  std::vector<Road> snapped = drawn;
  for (int i = 0; i < count_of(drawn); ++i)
    snapped[i].plan = snap_ends(drawn, i, usual_standards().road_limits).value_or(drawn[i].plan);
  for (int i = 0; i < count_of(drawn); ++i) joined_.emplace(drawn[i].name, join_road(snapped, i));
  fit();
  lay_out();
}

void SmallNetwork::fit() {
  const Network unfitted(*this);
  std::map<std::string, RoadFrames> frames;
  for (const std::string& name : names())
    frames[name] = fit_road(unfitted, unfitted.number_of(name), names()).value_or(road(name).plan.frames);
  for (auto& [name, joined] : joined_) joined.road.plan.frames = frames.at(name);
}

void SmallNetwork::lay_out() {
  // A view keeps what it has fetched, so this one must not see the roads before their junctions are made.
  const Network early(*this);
  for (const std::string& name : names())
    neighbourhoods_[name] = survey_neighbourhood(early, early.number_of(name), names());
  for (const std::string& name : names()) {
    for (const Junction& junction : junctions_led_by(early, early.number_of(name)))
      junction_named.emplace(junction.name, junction);
  }
  for (const std::string& name : names()) layouts_[name] = lay_out_road(network, number(name), usual_standards());
  for (const std::string& name : names()) {
    auto refusal = refuse_duplicate(network, number(name), layouts_.at(name).overlaps.contacts);
    if (!refusal && road(name).design.is_bridge()) refusal = refuse_tangled_bridge(network, number(name));
    if (refusal) refusals.emplace(name, *refusal);
  }
}

std::vector<const Junction*> SmallNetwork::junctions(const std::string& road) {
  std::vector<const Junction*> found;
  for (const auto& [name, junction] : junction_named) {
    if (contains(junction.roads, road)) found.push_back(&junction);
  }
  return found;
}

int SmallNetwork::station_near(const std::string& name, Vec2 place) const {
  return network.station_at(
      Touch{number(name), nearest_foot(network.road(number(name)).plan.frames, place).chainage_m});
}

bool SmallNetwork::take(const ProfileOutcome& outcome, std::vector<Trouble>& troubles) {
  for (const auto& [station, elevation] : outcome.elevations) elevation_of[station] = elevation;
  for (const auto& [road, refusal] : outcome.refusals) refusals.emplace(network.road(road).name, refusal);
  append(troubles, outcome.troubles);
  return refusals.empty();
}

bool SmallNetwork::solve_clusters(const WindowSolver& solver, std::vector<Trouble>& troubles) {
  std::map<std::pair<int, Cell>, Stations> parts;
  for (const std::string& name : names()) {
    for (int i = network.whole(number(name)).first; i <= network.whole(number(name)).last; ++i) {
      const Cell part = part_at(network.frame(i).at);
      if (network.role(i).in_cluster) parts[{colour_of(part), part}].push_back(i);
    }
  }
  return std::all_of(parts.begin(), parts.end(), [&](const auto& part) {
    return take(solve_cluster_part(solver, part.second, elevations()), troubles);
  });
}

void SmallNetwork::settle(Ground& ground) {
  const RoadLimits& limits = usual_standards().road_limits;
  std::map<int, std::vector<StationGround>> grounds;
  for (const std::string& name : names()) {
    const GroundSurvey survey = survey_ground(road(name).plan, road(name).design, limits, ground);
    if (survey.refusal) refusals.emplace(name, *survey.refusal);
    grounds[number(name)] = survey.ground;
  }
  const auto ground_of = [&](int road) -> const std::vector<StationGround>& { return grounds.at(road); };
  const WindowSolver solver(network, limits, ground_of,
                            [&](const ProfileJob& job) { return solve_profile(solves.emplace_back(job).problem); });
  std::vector<Trouble> troubles;
  if (!refusals.empty()) return;
  Stations tops;
  for (const std::string& name : names()) {
    for (const int index : possible_tops(road(name).plan, road(name).design, grounds.at(number(name))))
      tops.push_back(network.station_named({name, index}));
  }
  const Refusals climbs = refuse_impossible_climbs(network, ground_of, tops, [](int /*road*/) { return false; });
  if (!take({.refusals = climbs}, troubles) || !solve_clusters(solver, troubles)) return;
  for (const std::string& name : names()) take(solve_open_road(solver, number(name), elevations()), troubles);
  for (int round = 0; round < refit_round_count; ++round) {
    const ProfileOutcome outcome = refit(solver, round, std::exchange(troubles, {}), elevations());
    if (!take(outcome, troubles)) return;
  }
  for (const std::string& name : names())
    take({.refusals = refuse_low_crossings(solver, number(name), elevations())}, troubles);
}

std::vector<Piece> SmallNetwork::pieces() const {
  const EdgeSizes sizes = edge_sizes(usual_standards().road_limits);
  std::vector<Piece> all;
  for (const std::string& name : names()) {
    for (const Span& span : ribbon_spans(network, number(name))) {
      const RibbonPlan plan = plan_ribbon(network, span, elevations());
      all.push_back(sweep_ribbon(plan.segment, plan.heights.planes, sizes));
    }
    for (const Patch& patch : patches_led_by(network, number(name))) {
      for (Piece& piece : pave_patch(plan_patch(network, patch, sizes)).pieces) {
        if (piece.faces.empty()) continue;
        std::vector<DrapeRun> runs;
        for (const ShapingStations& stations : stations_shaping(network, patch, piece.bounds()))
          runs.push_back(plan_drape(network, stations, elevations()));
        Drape(runs).lift(piece);
        all.push_back(std::move(piece));
      }
    }
  }
  return all;
}

std::vector<TerrainPoint> ShapedGround::stack_at(Vec2 point) {
  const double z = height_m_(point);
  const Vec2 slope{height_m_(point + Vec2{0.5, 0}) - height_m_(point - Vec2{0.5, 0}),
                   height_m_(point + Vec2{0, 0.5}) - height_m_(point - Vec2{0, 0.5})};
  return {{z, z, z, slope, -1000}};
}

}  // namespace bakewell
