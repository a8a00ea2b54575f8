#include "geometry/roads/markings.h"

#include <algorithm>
#include <cmath>

#include "core/groups.h"
#include "geometry/roads/give_way.h"
#include "geometry/roads/ribs.h"

namespace bakewell {
namespace {

/// A length of road between junctions or ends.
struct Stretch {
  double from_m = 0;
  double to_m = 0;
  bool leaves_junction = false;
  bool reaches_junction = false;
};

/// Paints a line in short quads that follow the ribs. `offset_m` gives its middle at each.
template <class Offset>
void paint_line(const Ribs& ribs, double from_m, double to_m, double width_m, const Offset& offset_m, Marks& marks) {
  const auto point = [&](const Rib& rib, double side) {
    return rib.at + right_of(rib.heading) * (offset_m(rib) + side * width_m / 2);
  };
  auto next = std::upper_bound(ribs.begin(), ribs.end(), from_m,
                               [](double value, const Rib& rib) { return value < rib.chainage_m; });
  for (Rib near = rib_at(ribs, from_m); near.chainage_m < to_m - 1e-6;) {
    const Rib far = next != ribs.end() && next->chainage_m < to_m ? *next++ : rib_at(ribs, to_m);
    const Ring quad{point(near, -1), point(far, -1), point(far, 1), point(near, 1)};
    if (!folds(near, far, std::abs(offset_m(near)) + width_m)) marks.push_back(quad);
    near = far;
  }
}

void paint_centre(const Ribs& ribs, const Stretch& stretch, const LineSchedule& lines, Marks& marks) {
  if (!lines.centre || !lines.warning) return;
  const auto dash = [&](double from_m, const Dashes& dashes) {
    paint_line(
        ribs, from_m, from_m + dashes.mark_m, dashes.width_m, [](const Rib&) { return 0.0; }, marks);
  };
  const Dashes& warning = *lines.warning;
  double from_m = stretch.from_m;
  double to_m = stretch.to_m;
  for (int count = 0; count < lines.warning_marks; ++count) {
    if (stretch.leaves_junction && from_m + warning.mark_m <= to_m) {
      dash(from_m, warning);
      from_m += warning.mark_m + warning.gap_m;
    }
    if (stretch.reaches_junction && to_m - warning.mark_m >= from_m) {
      dash(to_m - warning.mark_m, warning);
      to_m -= warning.mark_m + warning.gap_m;
    }
  }
  // In step with the road's own chainage, as a shader would draw them, and so a new junction moves none.
  const double module_m = lines.centre->mark_m + lines.centre->gap_m;
  for (int number = ceil_int(from_m / module_m); number * module_m + lines.centre->mark_m <= to_m; ++number)
    dash(number * module_m, *lines.centre);
}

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

}  // namespace

LineSchedule schedule_lines(const RoadDesign& design, const MarkingRules& rules) {
  const RoadType& type = design.type;
  const double speed_mph = round_to(type.speed_kph / kph_per_mph, 1);
  LineSchedule lines;
  if (type.centre_line && !design.one_way && type.width_m >= rules.least_width_for_centre_line_m) {
    lines.centre = speed_mph > rules.fast_above_mph ? rules.centre_fast : rules.centre;
    lines.warning = speed_mph > rules.fast_above_mph ? rules.warning_fast : rules.warning;
    lines.warning_marks = speed_mph >= rules.fast_above_mph ? rules.warning_marks_fast : rules.warning_marks;
  }
  if (type.edge_lines) {
    lines.edge_offset_m = type.width_m / 2 - rules.edge_inset_m - rules.edge_width_m / 2;
    lines.edge_width_m = rules.edge_width_m;
  }
  return lines;
}

std::map<AssetId, Marks> paint_network(const Network& network, const MarkingRules& rules) {
  std::map<AssetId, Marks> paint;
  std::vector<std::vector<std::pair<double, double>>> stops(network.roads.size());
  for (const Junction& junction : network.junctions) {
    Marks& marks = paint[junction_id(junction.name)];
    for (const Span& span : junction.spans) {
      stops[span.road].emplace_back(network.stations[span.first].rib.chainage_m,
                                    network.stations[span.last].rib.chainage_m);
      // A triangle may reach beyond the junction, on to its arm.
      const Marks give_way = paint_give_way(network, junction, span, rules);
      append(marks, give_way);
      append(paint[road_id(network.roads[span.road].name)], give_way);
    }
  }
  for (size_t number = 0; number < network.roads.size(); ++number) {
    const Road& road = network.roads[number];
    const LineSchedule lines = schedule_lines(road.design, rules);
    Marks& marks = paint[road_id(road.name)];
    for (const Stretch& stretch : stretches_between(stops[number], road.plan.length_m())) {
      paint_centre(road.plan.ribs, stretch, lines, marks);
      if (!lines.edge_offset_m) continue;
      const double inset_m = road.design.type.width_m / 2 - *lines.edge_offset_m;
      for (const double side : {-1.0, 1.0}) {
        paint_line(
            road.plan.ribs, stretch.from_m, stretch.to_m, lines.edge_width_m,
            [&](const Rib& rib) { return side * (rib.half_width_m - inset_m); }, marks);
      }
    }
  }
  return paint;
}

}  // namespace bakewell
