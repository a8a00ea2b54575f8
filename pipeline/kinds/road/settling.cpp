#include "kinds/road/settling.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/groups.h"
#include "geometry/roads/network/crossings.h"
#include "geometry/roads/network/wrong_ways.h"
#include "geometry/roads/plan/draw.h"
#include "geometry/roads/plan/joins.h"
#include "geometry/roads/plan/snapping.h"
#include "geometry/roads/profile/level_plan.h"
#include "geometry/roads/profile/sore_spots.h"
#include "geometry/roads/surface/paving.h"
#include "geometry/roads/surface/segments.h"
#include "kinds/road/refusal_wording.h"
#include "kinds/road/settling_steps.h"
#include "kinds/road/sources.h"
#include "kinds/road/splits.h"
#include "world/world.h"

namespace bakewell {
namespace {

// Of a long road. After an edit, only the ribbons in the same run of stations are swept again.
constexpr int stations_a_sweep = 512;

class Settler {
 public:
  explicit Settler(Build& build) : build_(build), world_(build.world()), limits_(world_.standards.road_limits) {}

  void run() {
    for (const Declared<RoadSpec>& road : gather_roads(build_)) {
      subjects_[road.name] = road.subject;
      if (const auto refusal = check_points(road.spec, limits_)) {
        build_.diagnostics.validate(road.subject, in_words(*refusal));
        world_.refused.push_back({road.name, road.spec});
        continue;
      }
      const RoadDesign design = design_road(road.spec, world_.standards);
      drawn_.push_back({road.name, road.spec, design});
    }
    in_parallel(drawn_.size(),
                [&](size_t i) { drawn_[i].plan = draw_road(drawn_[i].spec, drawn_[i].design.section, limits_); });
    // A refused road joins nothing, so the rest are settled again without it. Steps far from it are already done.
    Refusals refusals = attempt();
    std::vector<Road> all_drawn = refusals.empty() ? std::vector<Road>{} : drawn_;
    for (; !refusals.empty(); refusals = attempt()) {
      for (auto entry = refusals.rbegin(); entry != refusals.rend(); ++entry) {
        build_.diagnostics.validate(subjects_.at(drawn_[entry->first].name), in_words(entry->second));
        world_.refused.push_back(std::move(drawn_[entry->first]));
        drawn_.erase(drawn_.begin() + entry->first);
      }
    }
    if (!all_drawn.empty()) judge_splits(std::move(all_drawn));
    for (const WrongWay& wrong : find_wrong_ways(world_.network))
      build_.diagnostics.validate(subjects_.at(world_.network.roads[wrong.road].name), wrong);
    for (const StrayCrossing& stray : stray_crossings_)
      build_.diagnostics.validate(subjects_.at(world_.network.roads[stray.road].name), stray);
    share_out();
  }

 private:
  void judge_splits(std::vector<Road> roads) {
    snap_ends(roads, limits_);
    for (const auto& [name, split] : find_splits(roads, find_intersections(roads), world_.network))
      build_.diagnostics.validate(subjects_.at(name), split);
  }

  Refusals attempt() {
    std::vector<Road> roads(drawn_.size());
    in_parallel_batches(roads.size(), [&](size_t i) { roads[i] = drawn_[i]; });
    snap_ends(roads, limits_);
    std::vector<Intersection> intersections = find_intersections(roads, in_parallel);
    join_roads(roads, intersections);
    if (Refusals refusals = align(roads); !refusals.empty()) return refusals;
    world_.network = lay_out_network(std::move(roads), std::move(intersections), limits_, in_parallel);
    if (!world_.network.refusals.empty()) return world_.network.refusals;
    stray_crossings_ = place_crossings(world_.network, world_.standards);
    if (Refusals refusals = level_all(); !refusals.empty()) return refusals;
    return pave_patches();
  }

  Refusals align(const std::vector<Road>& roads) {
    alignments_.assign(roads.size(), {});
    build_.run_shared("Aligning roads", roads.size(),
                      [&](size_t i) { alignments_[i] = run_alignment(build_.engine, roads[i], limits_); });
    Refusals refusals;
    for (int i = 0; i < count_of(roads); ++i) {
      if (const auto& refusal = alignments_[i].value.refusal) refusals.emplace(i, *refusal);
    }
    return refusals;
  }

  Refusals level_all() {
    ground_.clear();
    ground_.reserve(world_.network.stations.size());
    for (const auto& alignment : alignments_) append(ground_, alignment.value.ground);
    const LevelRunner runner{[&](const LevelJob& job) { return run_levelling(build_.engine, job); },
                             [&](size_t count, const std::function<void(size_t)>& work) {
                               build_.run_shared("Levelling roads", count, work);
                             }};
    NetworkLevels result = level_network(world_.network, ground_, limits_, runner, sore_spots_);
    elevations_ = std::move(result.elevations);
    append(sore_spots_, places_of(result.refusals));
    return result.refusals;
  }

  Refusals pave_patches() {
    const Network& network = world_.network;
    patches_.assign(network.patches.size(), {});
    owners_.assign(network.patches.size(), {});
    build_.run_shared("Paving junctions", patches_.size(), [&](size_t i) {
      const PatchPlan plan = plan_patch(network, elevations_, static_cast<int>(i), limits_.kerb_width_m);
      const auto junction = std::find_if(plan.owners.begin(), plan.owners.end(),
                                         [](const PatchOwner& owner) { return owner.junction_at.has_value(); });
      const AssetId& asset = (junction != plan.owners.end() ? *junction : plan.owners.front()).asset;
      patches_[i] = run_paving(build_.engine, asset, plan);
      owners_[i] = plan.owners;
    });
    Refusals refusals;
    for (int i = 0; i < count_of(patches_); ++i) {
      if (patches_[i].failure.empty()) continue;
      const Span least = ranked_spans(network, i).back();
      const Vec2 at = network.stations[(least.first + least.last) / 2].frame.at;
      refusals.emplace(least.road, Refusal{at, Refusal::Unpavable{patches_[i].failure}});
    }
    return refusals;
  }

  std::vector<StoredRibbon> sweep(int road, const std::vector<Span>& spans) {
    std::vector<Segment> segments;
    segments.reserve(spans.size());
    for (const Span& span : spans) segments.push_back(segment_of(world_.network, elevations_, span));
    return run_sweep(build_.engine, road_id(world_.network.roads[road].name), segments, limits_.kerb_width_m);
  }

  void set_centre(const Span& span, const std::vector<double>& z) {
    std::copy(z.begin(), z.end(), world_.centre_z[span.road].begin() + world_.network.roles[span.first].frame);
  }

  /// Gives each road and junction its pieces.
  void share_out() {
    const Network& network = world_.network;
    for (size_t road = 0; road < network.roads.size(); ++road) {
      world_.paved[road_id(network.roads[road].name)] = {.subject = subjects_.at(network.roads[road].name),
                                                         .reads = alignments_[road].reads};
      world_.paved.at(road_id(network.roads[road].name)).roof =
          lowest_roof(network, static_cast<int>(road), elevations_, ground_, limits_);
      world_.centre_z.emplace_back(network.roads[road].plan.frames.size());
    }
    for (const Junction& junction : network.junctions) {
      world_.paved[junction_id(junction.name)] = {
          {junction_id(junction.name), subjects_.at(network.roads[junction.roads.back()].name).where}};
    }
    build_.run_shared("Sweeping roads", network.roads.size(), [&](size_t road) {
      std::map<int, std::vector<Span>> runs;
      for (const Span& span : ribbon_spans(network, static_cast<int>(road)))
        runs[(span.first - network.first_station[road]) / stations_a_sweep].push_back(span);
      for (const auto& [number, spans] : runs) {
        const std::vector<StoredRibbon> ribbons = sweep(static_cast<int>(road), spans);
        for (size_t i = 0; i < spans.size(); ++i) {
          world_.paved.at(road_id(network.roads[road].name)).pieces.push_back(ribbons[i].piece);
          set_centre(spans[i], ribbons[i].centre_z);
        }
      }
    });
    for (int patch = 0; patch < count_of(patches_); ++patch) {
      const StoredPatch& stored = patches_[patch];
      const std::vector<Span> spans = ranked_spans(network, patch);
      for (size_t i = 0; i < spans.size(); ++i) set_centre(spans[i], stored.centre_z[i]);
      for (size_t i = 0; i < stored.pieces.size(); ++i) {
        Paved& paved = world_.paved.at(owners_[patch][i].asset);
        if (const auto& piece = stored.pieces[i]) paved.pieces.push_back(*piece);
        if (stored.footway_gaps[i].length_m > paved.footway_gap.length_m) paved.footway_gap = stored.footway_gaps[i];
      }
    }
    for (const Headroom& headroom : measure_headroom(network, elevations_, limits_))
      world_.paved.at(road_id(network.roads[headroom.upper_road].name)).headrooms.push_back(headroom);
  }

  Build& build_;
  World& world_;
  const RoadLimits& limits_;
  std::map<std::string, Subject> subjects_;
  std::vector<Road> drawn_;
  std::vector<Computed<GroundSurvey>> alignments_;
  std::vector<StationGround> ground_;
  std::vector<Elevation> elevations_;
  std::vector<Vec2> sore_spots_;
  std::vector<StrayCrossing> stray_crossings_;
  std::vector<StoredPatch> patches_;
  std::vector<std::vector<PatchOwner>> owners_;
};

}  // namespace

void settle_roads(Build& build) { Settler(build).run(); }

}  // namespace bakewell
