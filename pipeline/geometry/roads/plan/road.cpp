#include "geometry/roads/plan/road.h"

#include <algorithm>
#include <tuple>

#include "geometry/roads/plan/locks.h"

namespace bakewell {

RoadDesign design_road(const RoadSpec& spec, const RoadStandards& standards, bool drive_on_right) {
  const RoadType& own_type = standards.road_types.at(spec.type);
  // A railway is one track, whatever lanes and footways its line is given.
  const SectionChanges changes = own_type.is_railway() ? SectionChanges{.lane_total = 1} : spec.section;
  const auto& lanes = changes.lanes;
  const bool one_way = spec.one_way || (lanes ? lanes->backward == 0 : own_type.one_way && !spec.two_way);
  const Structure aloft = spec.bridge ? Structure::bridge : Structure::none;
  RoadDesign design{.type = own_type,
                    .section = resolve_section(own_type, changes, one_way, drive_on_right),
                    .cut_or_fill_m = own_type.cut_or_fill_m.value_or(standards.road_limits.cut_or_fill_m),
                    .closed = spec.closed,
                    .one_way = one_way,
                    .structure = spec.tunnel ? Structure::tunnel : aloft,
                    .layer = spec.layer.value_or(spec.tunnel ? -1 : int{spec.bridge}),
                    .roundabout = spec.roundabout,
                    .gradient_is_deliberate = spec.max_gradient_percent.has_value(),
                    .priority = spec.priority,
                    .is_mapped = spec.is_mapped,
                    .is_locked = spec.lock.has_value()};
  if (design.is_locked) design.cut_or_fill_m = std::max(design.cut_or_fill_m, locked_cut_or_fill_m);
  RoadType& type = design.type;
  type.speed_kph = spec.speed_kph.value_or(type.speed_kph);
  type.gradient_limit_percent = spec.max_gradient_percent.value_or(type.gradient_limit_percent);
  type.surface = type.is_railway() ? ballast : changes.surface.value_or(type.surface);
  type.is_painted = !changes.is_unpainted && !type.is_railway();
  design.design_kph = type.speed_kph;
  if (!type.trunk) return design;
  const auto reached =
      std::find_if(standards.alignment.begin(), standards.alignment.end() - 1,
                   [&](const AlignmentRow& row) { return type.speed_kph / kph_per_mph > row.speed_mph - 0.5; });
  design.design_kph = reached->design_kph;
  type.curves.crest_k = reached->crest_k;
  type.curves.sag_k = reached->sag_k;
  type.least_radius_m = reached->least_radius_m;
  return design;
}

double least_width_of_m(const Road& road) {
  double width_m = road.design.section.width_m;
  for (const Frame& frame : road.plan.frames) {
    if (2 * frame.half_width_m < width_m) width_m = round_mm(2 * frame.half_width_m);
  }
  return width_m;
}

bool outranks(const Road& a, const Road& b) {
  const auto order = [](const Road& road) {
    return std::tuple(-road.design.priority, !road.design.roundabout, road.design.type.rank,
                      -round_mm(road.plan.length_m()), std::string_view(road.name));
  };
  return order(a) < order(b);
}

}  // namespace bakewell
