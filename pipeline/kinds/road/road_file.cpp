#include "kinds/road/road_file.h"

#include <array>

#include "geometry/roads/markings/lines.h"

namespace bakewell {
namespace {

Json dashes_json(const Dashes& dashes) {
  return {{"mark", dashes.mark_m}, {"gap", dashes.gap_m}, {"width", dashes.width_m}};
}

Json markings_json(const LineSchedule& schedule) {
  constexpr std::array<const char*, 3> kinds{"centre", "lane", "edge"};
  Json markings = Json::object();
  Json lines = Json::array();
  for (const RoadLine& line : schedule.lines) {
    lines.push_back({{"kind", kinds[static_cast<size_t>(line.kind)]}, {"offset", round_mm(line.offset_m)}});
    lines.back().update(dashes_json(line.dashes));
    if (line.kind != RoadLine::Kind::centre) continue;
    markings["centre"] = dashes_json(line.dashes);
    (markings["warning"] = dashes_json(schedule.warning))["count"] = schedule.warning_marks;
  }
  if (lines.empty()) return markings;
  const RoadLine& last = schedule.lines.back();
  if (last.outermost && round_mm(last.offset_m + schedule.lines.front().offset_m) == 0)
    markings["edge"] = {{"offset", round_mm(last.offset_m)}, {"width", last.dashes.width_m}};
  markings["lines"] = std::move(lines);
  return markings;
}

}  // namespace

Json road_json(const Road& road, const std::vector<double>& centre_z, const LineSchedule& lines) {
  const RoadDesign& design = road.design;
  const RoadType& type = design.type;
  Json centreline = Json::array();
  for (size_t frame = 0; frame < centre_z.size(); ++frame)
    centreline.push_back(json_point(at_height(road.plan.frames[frame].at, centre_z[frame])));
  Json json{{"version", 1},
            {"type", road.spec.type},
            {"width", least_width_of_m(road)},
            {"lanes", {design.section.lane_count(1), design.section.lane_count(-1)}},
            {"length", round_mm(road.plan.length_m())},
            {"closed", design.closed},
            {"bridge", design.is_bridge()},
            {"tunnel", design.is_tunnel()},
            {"layer", design.layer},
            {"one_way", design.one_way},
            {"roundabout", design.roundabout},
            {"speed_kph", round_to(type.speed_kph, 10)},
            {"speed_mph", round_to(type.speed_kph / kph_per_mph, 10)},
            {"max_gradient", type.gradient_limit_percent},
            {"drive_on", design.section.drives_on_right() ? "right" : "left"},
            {"markings", markings_json(lines)}};
  if (!road.spec.street.empty()) json["street"] = road.spec.street;
  json["modes"] = Modes{road.modes(1).bits | road.modes(-1).bits}.names();
  if (road.speed_kph(1) != road.speed_kph(-1) && !design.one_way)
    json["speeds_kph"] = {round_to(road.speed_kph(1), 10), round_to(road.speed_kph(-1), 10)};
  for (const BusStop& stop : road.spec.law.bus_stops)
    json["bus_stops"].push_back({{"name", stop.name}, {"x", round_mm(stop.at.x)}, {"y", round_mm(stop.at.y)}});
  for (const Barrier& barrier : road.spec.law.barriers)
    json["barriers"].push_back(
        {{"x", round_mm(barrier.at.x)}, {"y", round_mm(barrier.at.y)}, {"modes", barrier.lets_through.names()}});
  for (const Crossing& crossing : road.plan.crossings) {
    const Frame& frame = crossing.frame;
    json["crossings"].push_back({{"x", round_mm(frame.at.x)},
                                 {"y", round_mm(frame.at.y)},
                                 {"distance", frame.chainage_m},
                                 {"marked", crossing.is_marked}});
  }
  json["centreline"] = std::move(centreline);
  return json;
}

}  // namespace bakewell
