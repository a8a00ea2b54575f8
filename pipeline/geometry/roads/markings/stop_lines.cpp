#include "geometry/roads/markings/stop_lines.h"

#include <algorithm>

#include "geometry/roads/plan/frames.h"

namespace bakewell {

std::array<Vec2, 2> line_across_lanes(const Road& road, int flow, double chainage_m) {
  const CrossSection& section = road.design.section;
  const Frame frame = frame_at(road.plan.frames, chainage_m);
  const double kerb_side = sign_of(section.kerb_hand) * flow;
  const Band& innermost = section.lane(flow, section.lane_count(flow) - 1);
  const double inner_m =
      road.design.one_way ? -kerb_side * frame.half_width_m
                          : section.flared_m(kerb_side > 0 ? innermost.left_m : innermost.right_m, frame.half_width_m);
  return {frame.across(kerb_side * frame.half_width_m), frame.across(inner_m)};
}

Marks paint_stop_lines(const Road& road, const Passage& passage, const MarkingRules& rules) {
  Marks marks;
  for (const int flow : {1, -1}) {
    const std::optional<double>& line_m = passage.stop_lines_m[index_of_flow(flow)];
    if (!line_m) continue;
    const auto near = line_across_lanes(road, flow, *line_m);
    const auto far = line_across_lanes(road, flow, *line_m + flow * rules.stop_line_width_m);
    Ring& ring = marks.emplace_back(Ring{near[0], near[1], far[1], far[0]});
    if (signed_area_m2(ring) < 0) std::reverse(ring.begin(), ring.end());
  }
  return marks;
}

}  // namespace bakewell
