#include "geometry/roads/markings/markings.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/groups.h"
#include "geometry/roads/markings/give_way.h"
#include "geometry/roads/markings/merge_paint.h"
#include "geometry/roads/markings/stop_lines.h"
#include "geometry/roads/network/controls.h"
#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

using Paint = std::map<AssetId, Marks>;

/// A length of road between junctions or ends.
struct Stretch {
  double from_m = 0;
  double to_m = 0;
  bool leaves_junction = false;
  bool reaches_junction = false;
};

std::vector<Stretch> stretches_between(std::vector<std::pair<double, double>> stops, double length_m) {
  std::sort(stops.begin(), stops.end());
  std::vector<Stretch> stretches{{0, length_m}};
  for (const auto& [from_m, to_m] : stops) {
    stretches.back().to_m = from_m;
    stretches.back().reaches_junction = true;
    stretches.push_back({to_m, length_m, true});
  }
  std::erase_if(stretches, [](const Stretch& stretch) { return stretch.to_m <= stretch.from_m; });
  return stretches;
}

class RoadPainter {
 public:
  RoadPainter(const Network& network, int number, const MarkingRules& rules, Paint& paint)
      : network_(network),
        number_(number),
        road_(network.road(number)),
        rules_(rules),
        schedule_(schedule_lines(road_.design, rules)),
        merges_(network, number, rules),
        paint_(paint),
        own_(paint[road_id(road_.name)]) {}

  /// Edge lines stop at the mouths of side roads that the others pass.
  void paint(const std::vector<Stretch>& stretches, const std::vector<Stretch>& edge_stretches) {
    for (const RoadLine& line : schedule_.lines) {
      for (const Stretch& stretch : line.kind == RoadLine::Kind::edge ? edge_stretches : stretches) {
        if (line.kind == RoadLine::Kind::centre) {
          paint_centre(line, stretch);
        } else {
          paint_through_merges(line, stretch);
        }
      }
    }
    if (!road_.design.type.is_painted) return;
    for (const auto& [chainage_m, stripe] : merges_.noses()) lay(stripe, chainage_m);
  }

 private:
  /// At a merge or a side road, any of its roads or its junction may own the surface that a mark falls on.
  void lay(const Ring& mark, double chainage_m) {
    own_.push_back(mark);
    const int own_station = network_.station_at(Touch{number_, chainage_m});
    if (!network_.role(own_station).in_patch) return;
    const Span whole = network_.whole(number_);
    std::vector<int> stations = merges_.beside(chainage_m);
    append(stations,
           std::vector{std::max(whole.first, own_station - 1), own_station, std::min(whole.last, own_station + 1)});
    AssetIds owners;
    for (const int station : stations) {
      if (network_.road_at(station) != number_) owners.push_back(road_id(network_.road_of(station).name));
      const Junction* junction = network_.junction_at(station);
      if (junction != nullptr) owners.push_back(junction_id(junction->name));
    }
    sort_unique(owners);
    for (const AssetId& owner : owners) paint_[owner].push_back(mark);
  }

  /// In short quads that follow the frames.
  void paint_solid(const RoadLine& line, double from_m, double to_m, double width_m) {
    const RoadFrames& frames = road_.plan.frames;
    const auto offset_m = [&](const Frame& frame) { return line.offset_at_m(frame, road_.design.section); };
    const auto point = [&](const Frame& frame, double side) {
      return frame.at + right_of(frame.heading) * (offset_m(frame) + side * width_m / 2);
    };
    auto next = std::upper_bound(frames.begin(), frames.end(), from_m,
                                 [](double value, const Frame& frame) { return value < frame.chainage_m; });
    for (Frame near = frame_at(frames, from_m); near.chainage_m < to_m - 1e-6;) {
      const Frame far = next != frames.end() && next->chainage_m < to_m ? *next++ : frame_at(frames, to_m);
      const Ring quad{point(near, -1), point(far, -1), point(far, 1), point(near, 1)};
      if (!folds(near, far, std::abs(offset_m(near)) + width_m)) lay(quad, near.chainage_m);
      near = far;
    }
  }

  /// In step with the road's own chainage, as a shader would draw them, and so a new junction moves none.
  void paint_dashes(const RoadLine& line, double from_m, double to_m, const Dashes& dashes) {
    if (dashes.gap_m == 0) return paint_solid(line, from_m, to_m, dashes.width_m);
    const double module_m = dashes.mark_m + dashes.gap_m;
    for (int number = ceil_int(from_m / module_m); number * module_m + dashes.mark_m <= to_m; ++number)
      paint_solid(line, number * module_m, number * module_m + dashes.mark_m, dashes.width_m);
  }

  void paint_centre(const RoadLine& line, const Stretch& stretch) {
    const Dashes& warning = schedule_.warning;
    double from_m = stretch.from_m;
    double to_m = stretch.to_m;
    for (int count = 0; count < schedule_.warning_marks; ++count) {
      if (stretch.leaves_junction && from_m + warning.mark_m <= to_m) {
        paint_solid(line, from_m, from_m + warning.mark_m, warning.width_m);
        from_m += warning.mark_m + warning.gap_m;
      }
      if (stretch.reaches_junction && to_m - warning.mark_m >= from_m) {
        paint_solid(line, to_m - warning.mark_m, to_m, warning.width_m);
        to_m -= warning.mark_m + warning.gap_m;
      }
    }
    paint_dashes(line, from_m, to_m, line.dashes);
  }

  void paint_through_merges(const RoadLine& line, const Stretch& stretch) {
    using enum MergePaint::Showing;
    for (const auto& [from_m, to_m, showing] : merges_.runs_of(line, stretch.from_m, stretch.to_m)) {
      if (showing != hidden) paint_dashes(line, from_m, to_m, showing == broken ? rules_.lanes.mouth : line.dashes);
    }
  }

  const Network& network_;
  int number_;
  const Road& road_;
  const MarkingRules& rules_;
  LineSchedule schedule_;
  MergePaint merges_;
  Paint& paint_;
  Marks& own_;
};

/// Whether an arm is the major road, and all that meet it there are such as `is_slight` accepts.
template <class IsSlight>
bool passes_only(const Network& network, const Network::Arm& arm, const IsSlight& is_slight) {
  const Junction& junction = *arm.junction;
  const auto is_passed = [&](const JunctionArm& other) {
    return other.is_major || is_slight(network.road(network.number_of(other.road)).design);
  };
  const auto is_minor = [](const JunctionArm& other) { return !other.is_major; };
  return arm.record->is_major && junction.kind == Junction::Kind::priority &&
         std::any_of(junction.arms.begin(), junction.arms.end(), is_minor) &&
         std::all_of(junction.arms.begin(), junction.arms.end(), is_passed);
}

}  // namespace

Paint paint_road(const Network& network, int road, const MarkingRules& rules) {
  Paint paint;
  const RoadDesign& design = network.road(road).design;
  if (design.type.is_railway()) return paint;
  const bool has_lanes = std::max(design.section.lane_count(1), design.section.lane_count(-1)) > 1;
  const auto is_driveway = [](const RoadDesign& other) { return !other.type.surface.empty(); };
  const auto is_lesser = [&](const RoadDesign& other) {
    return is_driveway(other) || (has_lanes && other.type.rank > design.type.rank && !design.roundabout);
  };
  std::vector<std::pair<double, double>> stops;
  std::vector<std::pair<double, double>> edge_stops;
  for (const Network::Arm& arm : network.arms(road)) {
    if (arm.junction->flows()) continue;
    const Passage passage = passage_of(network, arm);
    const std::pair taken(passage.from_m, passage.to_m);
    if (!passes_only(network, arm, is_lesser)) stops.push_back(taken);
    if (!passes_only(network, arm, is_driveway)) edge_stops.push_back(taken);
    // A triangle may reach beyond the junction, on to its arm.
    Marks marks = paint_give_way(network, arm, rules);
    if (design.type.surface.empty() || passage.is_signalled)
      append(marks, paint_stop_lines(network.road(road), passage, rules));
    append(paint[junction_id(arm.junction->name)], marks);
    append(paint[road_id(network.road(road).name)], marks);
  }
  const double length_m = network.road(road).plan.length_m();
  RoadPainter(network, road, rules, paint)
      .paint(stretches_between(stops, length_m), stretches_between(edge_stops, length_m));
  std::erase_if(paint, [](const auto& entry) { return entry.second.empty(); });
  return paint;
}

}  // namespace bakewell
