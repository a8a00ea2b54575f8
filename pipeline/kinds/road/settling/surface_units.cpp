#include "kinds/road/settling/surface_units.h"

#include <algorithm>
#include <map>

#include "geometry/roads/network/controls.h"
#include "geometry/roads/profile/ride.h"
#include "geometry/roads/surface/dropped_kerbs.h"
#include "geometry/roads/surface/ribbon.h"
#include "kinds/road/auditing.h"
#include "kinds/road/engine_origin.h"
#include "kinds/road/lane_graph_parts.h"

namespace bakewell {
namespace {

// Of a long road. After an edit, only the ribbons in the same run of stations are swept again.
constexpr int stations_a_sweep = 512;

/// By the id of a road or a junction: the road that has painted it, and its marks.
constexpr Index<std::pair<std::string, Kept<Marks>>> marks_index{"marks"};

struct LiftedPiece {
  std::optional<StoredPiece> piece;
  std::vector<double> centre_z;
};

std::vector<LiftedPiece> store_ribbons(StepContext& step, const std::vector<RibbonPlan>& plans, const EdgeSizes& sizes,
                                       double cut_or_fill_m) {
  std::vector<LiftedPiece> ribbons;
  for (const auto& [segment, heights] : plans) {
    Piece piece = sweep_ribbon(segment, heights.planes, sizes);
    piece.cut_or_fill_m = cut_or_fill_m;
    LiftedPiece& ribbon = ribbons.emplace_back();
    for (const PieceVertex& vertex : piece.vertices) {
      if (vertex.uv.x == 0) ribbon.centre_z.push_back(vertex.point.at.z);
    }
    ribbon.centre_z.resize(segment.frames.size());
    drop_kerbs(piece, heights.section, heights.crossings);
    ribbon.piece = store_piece(piece, step);
  }
  return ribbons;
}

LiftedPiece store_draped(StepContext& step, const std::optional<StoredPiece>& flat, const std::vector<DrapeRun>& runs,
                         const std::vector<Vec2>& centres, double cut_or_fill_m) {
  const Drape drape(runs);
  LiftedPiece lifted;
  for (const Vec2 centre : centres) lifted.centre_z.push_back(drape.surface_at(centre).at.z);
  if (!flat) return lifted;
  auto piece = step.blobs().load<Piece>(flat->blob);
  piece.cut_or_fill_m = cut_or_fill_m;
  drape.lift(piece);
  lifted.piece = store_piece(piece, step);
  return lifted;
}

constexpr Step sweep_step({"sweep", 6}, store_ribbons);
constexpr Step drape_step({"drape", 2}, store_draped);

/// So that routes, and whoever reads its file, hold it to the gradient that it has.
void note_steepening(Road& road, const std::vector<double>& centre_z) {
  if (!road.design.may_steepen()) return;
  // The mesh strays by about this from the profile.
  constexpr double leeway_percent = 0.5;
  const double percent = steepest_stretch(road.plan, centre_z, 0).percent;
  double& limit_percent = road.design.type.gradient_limit_percent;
  if (percent > limit_percent + leeway_percent)
    road.design.exceeded_limit_percent = std::exchange(limit_percent, std::ceil(percent));
}

class SurfaceMaker {
 public:
  SurfaceMaker(RoadView& view, AssetId id) : view_(view), network_(view.network), id_(std::move(id)), profiles_(view) {}

  void make_junction(const Junction& junction) && {
    for (const std::string& road : junction.roads)
      cut_or_fill_m_ = std::max(cut_or_fill_m_, carve_depth_m(view_.road(road)));
    paved_.junction = junction;
    drape_shares({});
    put_paved();
  }

  void make_road() && {
    const int number = network_.number_of(id_.name());
    Road road = network_.road(number);
    road.plan.crossings = network_.layout(number).crossings;
    for (const Network::Arm& arm : network_.arms(number)) road.plan.passages.push_back(passage_of(network_, arm));
    cut_or_fill_m_ = road.design.cut_or_fill_m = carve_depth_m(road);
    centre_z_.resize(road.plan.frames.size());
    sweep_ribbons(number);
    drape_shares(road.plan.frames);
    if (engine_settings(view_.build).exports.has_graph())
      put_lane_graph_parts(view_.build.graph, road, network_.intersections(number));
    note_steepening(road, centre_z_);
    put_wheel_tracks(view_.build, road, centre_z_);
    view_.build.world().put_road(std::move(road), std::move(centre_z_), network_.intersections(number));
    put_paved();
  }

 private:
  void put_paved() {
    put_pieces_to_audit(view_.build, id_, paved_.pieces);
    view_.build.world().put_paved(id_, std::move(paved_));
  }

  /// A locked road is allowed so much that it carves only as far as it needs, in steps of the usual limit.
  double carve_depth_m(const Road& road) {
    if (!road.design.is_locked) return road.design.cut_or_fill_m;
    const std::vector<StationGround>& ground = view_.get(ground_index, road.name);
    const double step_m = view_.standards.road_limits.cut_or_fill_m;
    double depth_m = step_m;
    for (int i = 0; i < count_of(ground); ++i) {
      const double z = profiles_.at(network_.station_named({road.name, i})).z;
      depth_m = std::max(depth_m, std::abs(z - ground[i].z.value_or(z)));
    }
    return std::ceil(depth_m / step_m) * step_m;
  }

  void sweep_ribbons(int road) {
    std::map<int, std::vector<Span>> runs;
    for (const Span& span : ribbon_spans(network_, road))
      runs[network_.index_of(span.first) / stations_a_sweep].push_back(span);
    for (const auto& [run, spans] : runs) {
      std::vector<RibbonPlan> plans;
      for (const Span& span : spans) plans.push_back(plan_ribbon(network_, span, profiles_.elevations()));
      const auto ribbons =
          view_.build.engine.run(id_, sweep_step, plans, edge_sizes(view_.standards.road_limits), cut_or_fill_m_).value;
      for (size_t i = 0; i < spans.size(); ++i) {
        paved_.pieces.push_back(ribbons[i].piece.value());
        std::copy(ribbons[i].centre_z.begin(), ribbons[i].centre_z.end(),
                  centre_z_.begin() + network_.frame_number(spans[i].first));
      }
    }
  }

  /// In order along the road.
  std::vector<const PatchShare*> shares() {
    std::vector<const PatchShare*> all;
    for (const Kept<PatchShare>& kept : view_.round.entries(patch_shares_index, id_.text()))
      all.push_back(&view_.values[kept]);
    std::stable_sort(all.begin(), all.end(),
                     [](const PatchShare* a, const PatchShare* b) { return a->own_frames < b->own_frames; });
    return all;
  }

  void drape_shares(const RoadFrames& frames) {
    for (const PatchShare* share : shares()) {
      std::vector<DrapeRun> runs;
      for (const ShapingStations& stations : share->shaping)
        runs.push_back(plan_drape(network_, stations, profiles_.elevations()));
      std::vector<int> numbers;
      std::vector<Vec2> centres;
      for (const auto& [first, last] : share->own_frames) {
        for (int number = first; number <= last; ++number) {
          numbers.push_back(number);
          centres.push_back(frames[number].at);
        }
      }
      const LiftedPiece lifted =
          view_.build.engine.run(id_, drape_step, share->flat, runs, centres, cut_or_fill_m_).value;
      for (size_t i = 0; i < numbers.size(); ++i) centre_z_[numbers[i]] = lifted.centre_z[i];
      if (lifted.piece) paved_.pieces.push_back(*lifted.piece);
      if (share->footway_gap.length_m > paved_.footway_gap.length_m) paved_.footway_gap = share->footway_gap;
    }
  }

  RoadView& view_;
  const Network& network_;
  AssetId id_;
  ProfileReader profiles_;
  double cut_or_fill_m_ = 0;
  Paved paved_;
  std::vector<double> centre_z_;
};

}  // namespace

void make_surface_unit(RoadView& view, const std::string& id) {
  SurfaceMaker maker(view, AssetId::from_text(id));
  const auto junction = view.round.need(to_surface_index, id);
  if (junction) return std::move(maker).make_junction(view.values[*junction]);
  std::move(maker).make_road();
}

void paint_road_unit(RoadView& view, const std::string& name) {
  for (auto& [owner, marks] : paint_road(view.network, view.network.number_of(name), view.standards.markings))
    view.build.graph.put(marks_index, owner.text(), {name, view.values.keep(std::move(marks))});
}

Marks marks_on(Build& build, const AssetId& id) {
  auto painted = build.graph.entries(marks_index, id.text());
  std::sort(painted.begin(), painted.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  Marks marks;
  for (const auto& [road, kept] : painted) append(marks, build.engine.values()[kept]);
  return marks;
}

}  // namespace bakewell
