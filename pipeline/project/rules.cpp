#include "project/rules.h"

#include <fmt/format.h>

#include "core/errors.h"
#include "project/built_in_rules.h"
#include "project/project.h"
#include "project/sections.h"

namespace bakewell {
namespace {

constexpr Range percent_range{0.1, 100};

void read_road_type(Settings& keys, RoadType& type, const Rules& rules) {
  if (const auto base = keys["like"].choice(keys_of(rules.road_types))) {
    type = std::next(rules.road_types.begin(), static_cast<ptrdiff_t>(*base))->second;
  }
  (type.width_m > 0 ? keys["width"] : keys.required("width", "6.0")).read(type.width_m, {1, 40});
  keys["rank"].read(type.rank, {-1e6, 1e6});
  keys["surface"].read(type.surface);
  if (type.surface == "asphalt") type.surface.clear();
  keys["side"].choose(type.side, {{"verge", Side::verge}, {"footway", Side::footway}});
  keys["side_width"].read(type.side_width_m, {type.side == Side::footway ? 0.8 : 0.1, 15});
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
  keys["crest_k"].read(type.crest_k, {0.1, 500});
  keys["sag_k"].read(type.sag_k, {0.1, 500});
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
  keys["drive_on"].choose(markings.drive_on_right, {{"left", false}, {"right", true}});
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
  keys["lift"].read(markings.lift_m, {0.001, 0.1});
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

void read_check_limits(Settings& keys, CheckLimits& limits) {
  keys["road-clearance"].read(limits.clearance_m, {0.001, 2});
  keys["route-grade"].read(limits.route_grade_percent, {0.1, 1000});
  keys["route-off-surface"].read(limits.route_off_surface_m, {0.001, 1000});
  if (keys["mesh-budget"].is_word("none")) {
    limits.mesh_triangles.reset();
  } else {
    keys["mesh-budget"].read(limits.mesh_triangles, {1, 1e9});
  }
  keys["mesh-scale"].read_map([&](Settings& scale) {
    scale["least"].read(limits.least_size_m, {0, 1e9});
    scale["most"].read(limits.most_size_m, {0, 1e9});
    scale["least_body"].read(limits.least_body_m, {0, 1e9});
    scale["most_body"].read(limits.most_body_m, {0, 1e9});
  });
  keys["lod-target-missed"].read(limits.lod_overshoot, {1, 100});
  keys["outfit-skeleton"].read_map([&](Settings& skeleton) {
    skeleton["distance"].read(limits.bind_distance_m, {0, 100});
    skeleton["angle"].read(limits.bind_angle_deg, {0, 180});
  });
  keys["clip-root-yaw"].read(limits.root_yaw_deg, {0, 3600});
  keys["import_seconds"].read(limits.import_s, {0.001, 86400});
  keys["bake_seconds"].read(limits.bake_s, {0.001, 1e6});
}

bool is_date(const std::string& text) {
  const Names parts = split(text, '-');
  if (text.size() != 10 || parts.size() != 3 || parts[0].size() != 4 || parts[1].size() != 2) return false;
  const double month = parse_number(parts[1]).value_or(0);
  const double day = parse_number(parts[2]).value_or(0);
  return parse_number(parts[0]) && month >= 1 && month <= 12 && day >= 1 && day <= 31;
}

bool check_rule_id(const Setting& setting, const std::string& id, const Rules& rules) {
  if (id == "manifest-invalid") {
    setting.reject("`manifest-invalid` is always an error: such a project cannot be read.", "Remove this entry.");
  } else if (!rules.severities.contains(id)) {
    setting.reject(fmt::format("There is no rule '{}'.{}", id, did_you_mean(id, keys_of(rules.severities))),
                   "`bakewell rules` lists them.");
  } else {
    return true;
  }
  return false;
}

void read_waiver(Settings& keys, Waiver& waiver, const Rules& rules) {
  keys.required("rule", "road-radius").read(waiver.rule);
  if (!waiver.rule.empty()) check_rule_id(keys["rule"], waiver.rule, rules);
  keys.required("asset", "road/mill_lane").read(waiver.asset_pattern);
  keys.required("reason", "the hairpin is deliberate").read(waiver.reason);
  keys["until"].read(waiver.until);
  if (!waiver.until.empty() && !is_date(waiver.until)) {
    keys["until"].reject(fmt::format("'{}' is not a date.", waiver.until),
                         "Write it as year, month and day: 2027-03-31.");
  }
}

void read_file_over(const std::string& file, const std::string& text, bool built_in, Rules& rules, Findings& mistakes) {
  const YamlNode root = parse_yaml(file, text, mistakes);
  Setting(&root, {"", {file, 1}}, "A rules file", mistakes).read_map([&](Settings& keys) {
    keys.read_version();
    for (const Setting& entry : keys["road_types"].entries()) {
      RoadType type = rules.road_types.contains(entry.key()) ? rules.road_types.at(entry.key()) : RoadType{};
      entry.read_map([&](Settings& type_keys) { read_road_type(type_keys, type, rules); });
      rules.road_types[entry.key()] = type;
    }
    if (const auto rows = keys["alignment"].items(); !rows.empty()) {
      rules.alignment.clear();
      for (const Setting& row : rows)
        row.read_map([&](Settings& row_keys) { read_alignment_row(row_keys, rules.alignment.emplace_back()); });
    }
    keys["drive_on"].choose(rules.markings.drive_on_right, {{"left", false}, {"right", true}});
    keys["markings"].read_map([&](Settings& markings) { read_markings(markings, rules.markings); });
    keys["limits"].read_map([&](Settings& limits) {
      read_road_limits(limits, rules.road_limits);
      read_check_limits(limits, rules.limits);
    });
    for (const Setting& entry : keys["severities"].entries()) {
      const bool unchanged = entry.key() == "manifest-invalid" && entry.is_word("error");
      if (!built_in && !unchanged && !check_rule_id(entry, entry.key(), rules)) continue;
      entry.choose(rules.severities[entry.key()], {{"error", Severity::error},
                                                   {"warning", Severity::warning},
                                                   {"note", Severity::note},
                                                   {"off", Severity::off},
                                                   {"false", Severity::off}});
    }
    for (const Setting& item : keys["waivers"].items()) {
      Waiver waiver{item.subject().where};
      item.read_map([&](Settings& waiver_keys) { read_waiver(waiver_keys, waiver, rules); });
      rules.waivers.push_back(waiver);
    }
  });
}

}  // namespace

const Rules& default_rules() {
  static const Rules defaults = [] {
    Rules rules;
    Findings mistakes;
    for (const char* text : built_in_rules) read_file_over("built-in rules", text, true, rules, mistakes);
    if (!mistakes.empty()) throw MachineError("the built-in rules are invalid: " + mistakes.front().message);
    return rules;
  }();
  return defaults;
}

void read_rules(const std::string& file, const std::string& text, Rules& rules, Findings& mistakes) {
  read_file_over(file, text, false, rules, mistakes);
}

}  // namespace bakewell
