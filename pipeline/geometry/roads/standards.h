#pragma once

#include <map>
#include <string>
#include <vector>

// The figures to which roads are built. The files under rules/ give their values, and say what each one means.

namespace bakewell {

inline constexpr double kph_per_mph = 1.609344;

enum class Side { verge, footway };

struct RoadType {
  int rank = 1000;  ///< The lower is the major road.
  double width_m = 0;
  std::string surface;  ///< The suffix of the carriageway's material; empty for asphalt.
  Side side = Side::verge;
  double side_width_m = 1;
  double desirable_gradient_percent = 8;
  double gradient_limit_percent = 25;
  double speed_kph = 20 * kph_per_mph;
  bool centre_line = false;
  bool edge_lines = false;
  double corner_radius_m = 6;
  double max_superelevation_percent = 5;
  double smoothing_m = 7;
  bool trunk = false;
  double crest_k = 1;
  double sag_k = 1;
  double least_radius_m = 0;
};

struct AlignmentRow {
  double speed_mph = 0;
  double design_kph = 0;
  double crest_k = 1;
  double sag_k = 1;
  double least_radius_m = 0;
};

struct Dashes {
  double mark_m = 1;
  double gap_m = 1;
  double width_m = 0.1;
};

struct GiveWayTriangle {
  double length_m = 0;
  double base_m = 0;
  double side_width_m = 0;
  double base_width_m = 0;
  double setback_m = 0;
};

struct MarkingRules {
  bool drive_on_right = false;
  double fast_above_mph = 0;
  double least_width_for_centre_line_m = 0;
  Dashes centre;
  Dashes centre_fast;
  Dashes warning;
  Dashes warning_fast;
  int warning_marks = 0;
  int warning_marks_fast = 0;
  double edge_width_m = 0;
  double edge_inset_m = 0;
  Dashes junction_edge;
  Dashes give_way;
  double give_way_row_gap_m = 0;
  Dashes give_way_roundabout;
  GiveWayTriangle triangle;
  double lift_m = 0;
};

struct RoadLimits {
  double formation_m = 0;
  double skirt_m = 0;
  double cut_or_fill_m = 0;
  double batter_percent = 0;
  double camber_percent = 0;
  double kerb_height_m = 0;
  double kerb_width_m = 0;
  double corner_stray_m = 0;
  double crossfall_percent = 0;
  double junction_crossfall_percent = 0;
  double headroom_m = 0;
  double least_headroom_m = 0;
  double least_length_m = 0;
  double pinned_end_off_ground_m = 0;
};

struct RoadStandards {
  std::map<std::string, RoadType> road_types;
  std::vector<AlignmentRow> alignment;
  MarkingRules markings;
  RoadLimits road_limits;
};

}  // namespace bakewell
