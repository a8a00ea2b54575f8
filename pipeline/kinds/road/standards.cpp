#include "kinds/road/standards.h"

#include "kinds/road/spec.h"
#include "kinds/road/strips.h"

namespace bakewell {
namespace {

constexpr Range percent_range{0.1, 100};

void read_road_type(Settings& keys, RoadType& type, const RoadStandards& standards) {
  if (const auto base = keys["like"].choice(keys_of(standards.road_types), true)) {
    type = std::next(standards.road_types.begin(), static_cast<ptrdiff_t>(*base))->second;
  }
  read_cross_section(keys, type);
  keys["rank"].read(type.rank, {-1e6, 1e6});
  keys["surface"].read(type.surface);
  if (type.surface == "asphalt") type.surface.clear();
  keys["one_way"].read(type.one_way);
  read_modes(keys["modes"], type.modes);
  keys["merges"].read(type.merges);
  keys["ride"].read(type.curves.ride_m_s2, {0.1, 100});
  keys["cut_or_fill"].read(type.cut_or_fill_m, {0.5, 50});
  keys["gradient"].read_map([&](Settings& gradient) {
    gradient["desirable"].read(type.desirable_gradient_percent, percent_range);
    gradient["limit"].read(type.gradient_limit_percent, {0.5, 100});
  });
  type.speed_kph = read_speed_kph(keys).value_or(type.speed_kph);
  keys["centre_line"].read(type.centre_line);
  keys["edge_lines"].read(type.edge_lines);
  keys["corner_radius"].read(type.corner_radius_m, {0.4, 15});
  keys["max_superelevation"].read(type.max_superelevation_percent, {0, 20});
  keys["smoothing"].read(type.smoothing_m, {2, 50});
  keys["trunk"].read(type.trunk);
  keys["crest_k"].read(type.curves.crest_k, {0.1, 500});
  keys["sag_k"].read(type.curves.sag_k, {0.1, 500});
  keys["least_radius"].read(type.least_radius_m, {0, 5000});
}

void read_alignment_row(Settings& keys, AlignmentRow& row) {
  keys.required("speed_mph", "60").read(row.speed_mph, {1, 300});
  keys.required("design_kph", "100").read(row.design_kph, {1, 500});
  keys.required("crest_k", "100").read(row.crest_k, {0.1, 500});
  keys.required("sag_k", "26").read(row.sag_k, {0.1, 500});
  keys.required("least_radius", "720").read(row.least_radius_m, {0, 5000});
}

void read_dashes(const Setting& setting, Dashes& dashes) {
  setting.read_map([&](Settings& keys) {
    keys["mark"].read(dashes.mark_m, {0.1, 100});
    keys["gap"].read(dashes.gap_m, {0, 100});
    keys["width"].read(dashes.width_m, {0.01, 1});
  });
}

void read_markings(Settings& keys, MarkingRules& markings) {
  keys["fast_above_mph"].read(markings.fast_above_mph, {1, 300});
  keys["least_width_for_centre_line"].read(markings.least_width_for_centre_line_m, {0, 40});
  read_dashes(keys["centre"], markings.centre);
  read_dashes(keys["centre_fast"], markings.centre_fast);
  read_dashes(keys["warning"], markings.warning);
  read_dashes(keys["warning_fast"], markings.warning_fast);
  keys["warning_marks"].read(markings.warning_marks, {0, 50});
  keys["warning_marks_fast"].read(markings.warning_marks_fast, {0, 50});
  keys["edge_width"].read(markings.edge_width_m, {0.01, 1});
  keys["edge_inset"].read(markings.edge_inset_m, {0, 2});
  read_dashes(keys["lane"], markings.lanes.line);
  read_dashes(keys["lane_fast"], markings.lanes.line_fast);
  read_dashes(keys["merge"], markings.lanes.mouth);
  keys["nose"].read_map([&](Settings& nose) {
    nose["mark"].read(markings.lanes.nose.mark_m, {0.1, 100});
    nose["gap"].read(markings.lanes.nose.gap_m, {0, 100});
  });
  read_dashes(keys["junction_edge"], markings.junction_edge);
  read_dashes(keys["give_way"], markings.give_way);
  keys["give_way_row_gap"].read(markings.give_way_row_gap_m, {0, 2});
  read_dashes(keys["give_way_roundabout"], markings.give_way_roundabout);
  keys["triangle"].read_map([&](Settings& triangle) {
    triangle["length"].read(markings.triangle.length_m, {1, 10});
    triangle["base"].read(markings.triangle.base_m, {0.5, 5});
    triangle["side_width"].read(markings.triangle.side_width_m, {0.01, 1});
    triangle["base_width"].read(markings.triangle.base_width_m, {0.01, 1});
    triangle["setback"].read(markings.triangle.setback_m, {0, 15});
  });
  keys["stop_line_width"].read(markings.stop_line_width_m, {0.01, 1});
  keys["lift"].read(markings.lift_m, {0.001, 0.1});
}

void read_structures(Settings& keys, StructureRules& structures) {
  keys["parapet_height"].read(structures.parapet_height_m, {0.1, 10});
  keys["parapet_width"].read(structures.parapet_width_m, {0.05, 2});
  keys["span"].read(structures.span_m, {5, 2000});
  keys["pier_clearance"].read(structures.pier_clearance_m, {0, 10});
  keys["pier_thickness"].read(structures.pier_thickness_m, {0.2, 4});
  keys["lining"].read(structures.lining_m, {0.25, 2});
}

void read_crossing_rules(Settings& keys, CrossingRules& crossings) {
  keys["length"].read(crossings.length_m, {1, 10});
  keys["stripe"].read(crossings.stripe_m, {0.1, 2});
  keys["kerb_height"].read(crossings.kerb_height_m, {0.002, 0.5});
  keys["kerb_taper"].read(crossings.kerb_taper_m, {0.2, 3});
  keys["most_shift"].read(crossings.most_shift_m, {0, 100});
}

void read_driving_side(const Setting& setting, TrafficRules& traffic) {
  setting.choose(traffic.drives_on_right, {{"auto", std::nullopt}, {"left", false}, {"right", true}});
}

void read_traffic_rules(Settings& keys, TrafficRules& traffic) {
  keys["sideways"].read(traffic.sideways_m_s2, {0.1, 100});
  keys["stop_wait"].read(traffic.stop_wait_s, {0, 1e6});
  keys["signals"].read_map([&](Settings& signals) {
    signals["green"].read(traffic.signals.green_s, {1, 600});
    signals["major_green"].read(traffic.signals.major_green_s, {1, 600});
    signals["amber"].read(traffic.signals.amber_s, {0, 60});
    signals["clearing_kph"].read(traffic.signals.clearing_kph, {1, 200});
    signals["walk"].read(traffic.signals.walk_s, {1, 600});
  });
}

void read_track_rules(Settings& keys, TrackRules& track) {
  keys["gauge"].read(track.gauge_m, {0.3, 3});
  keys["rail_width"].read(track.rail_width_m, {0.02, 0.3});
  keys["rail_height"].read(track.rail_height_m, {0.02, 0.19});
  keys["sleeper_length"].read(track.sleeper_length_m, {0.5, 4});
  keys["sleeper_width"].read(track.sleeper_width_m, {0.05, 0.5});
  keys["sleeper_spacing"].read(track.sleeper_spacing_m, {0.5, 10});
}

}  // namespace

void read_road_standards(Settings& keys, RoadStandards& standards) {
  for (const Setting& entry : keys["road_types"].entries()) {
    RoadType type = standards.road_types.contains(entry.key()) ? standards.road_types.at(entry.key()) : RoadType{};
    entry.read_map([&](Settings& type_keys) { read_road_type(type_keys, type, standards); });
    standards.road_types[entry.key()] = type;
  }
  if (const auto rows = keys["alignment"].items(); !rows.empty()) {
    standards.alignment.clear();
    for (const Setting& row : rows)
      row.read_map([&](Settings& row_keys) { read_alignment_row(row_keys, standards.alignment.emplace_back()); });
  }
  read_driving_side(keys["drive_on"], standards.traffic);
  keys["speed_unit"].choose(standards.traffic.speed_unit,
                            {{"auto", std::nullopt}, {"mph", SpeedUnit::mph}, {"kph", SpeedUnit::kph}});
  keys["markings"].read_map([&](Settings& markings) {
    read_driving_side(markings["drive_on"], standards.traffic);
    read_markings(markings, standards.markings);
  });
  keys["traffic"].read_map([&](Settings& figures) { read_traffic_rules(figures, standards.traffic); });
  keys["track"].read_map([&](Settings& figures) { read_track_rules(figures, standards.track); });
  keys["structures"].read_map([&](Settings& figures) { read_structures(figures, standards.structures); });
  keys["crossings"].read_map([&](Settings& figures) { read_crossing_rules(figures, standards.crossings); });
}

void read_road_limits(Settings& keys, RoadLimits& limits) {
  keys["formation"].read(limits.formation_m, {0, 2});
  keys["skirt"].read(limits.skirt_m, {0.05, 10});
  keys["cut_or_fill"].read(limits.cut_or_fill_m, {0.5, 50});
  keys["batter"].read(limits.batter_percent, {20, 500});
  keys["camber"].read(limits.camber_percent, {0, 10});
  keys["kerb_height"].read(limits.kerb_height_m, {0.01, 0.5});
  keys["kerb_width"].read(limits.kerb_width_m, {0.05, 0.5});
  keys["corner_stray"].read(limits.corner_stray_m, {0.05, 5});
  keys["crossfall"].read(limits.crossfall_percent, {5, 100});
  keys["junction_crossfall"].read(limits.junction_crossfall_percent, {5, 100});
  keys["headroom"].read(limits.headroom_m, {0, 30});
  keys["least_headroom"].read(limits.least_headroom_m, {0, 30});
  keys["least_road_length"].read(limits.least_length_m, {0.5, 100});
  keys["pinned_end_off_ground"].read(limits.pinned_end_off_ground_m, {0, 1000});
}

}  // namespace bakewell
