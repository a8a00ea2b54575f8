#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "geometry/roads/plan/traffic_law.h"

// The figures to which roads are built. The files under rules/ give their values, and say what each one means.

namespace bakewell {

inline constexpr double kph_per_mph = 1.609344;
inline constexpr double kph_per_m_s = 3.6;

enum class StripKind : uint8_t { lane, shoulder, median, cycle, parking, footway, verge, turning };

inline bool is_roadside(StripKind kind) { return kind == StripKind::footway || kind == StripKind::verge; }

struct Strip {
  StripKind kind = StripKind::lane;
  double width_m = 0;
};

/// From left to right. There is a lane, and footways and verges lie only at the two ends.
using Strips = std::vector<Strip>;

struct VerticalCurves {
  double crest_k = 1;
  double sag_k = 1;
  double ride_m_s2 = 1;  ///< The most vertical acceleration at the road's speed.
};

struct RoadType {
  int rank = 1000;  ///< The lower is the major road.
  Strips strips;
  bool kerb_side_first = false;  ///< Its strips are mirrored where traffic keeps right.
  bool one_way = false;
  bool merges = false;  ///< Traffic joins and leaves it without giving way.
  std::string surface;  ///< The suffix of the carriageway's material; empty for asphalt.
  double desirable_gradient_percent = 8;
  double gradient_limit_percent = 25;
  double speed_kph = 20 * kph_per_mph;
  bool centre_line = false;
  bool edge_lines = false;
  double corner_radius_m = 6;
  double max_superelevation_percent = 5;
  double smoothing_m = 7;
  bool trunk = false;
  VerticalCurves curves;
  double least_radius_m = 0;
  std::optional<double> cut_or_fill_m;
  Modes modes = road_modes;
  bool is_painted = true;

  bool is_railway() const { return modes.has(TravelMode::rail); }
};

/// The surface of every railway.
inline constexpr const char* ballast = "ballast";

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

struct LaneMarks {
  Dashes line;
  Dashes line_fast;
  Dashes mouth;
  Dashes nose;
};

struct MarkingRules {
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
  LaneMarks lanes;
  Dashes junction_edge;
  Dashes give_way;
  double give_way_row_gap_m = 0;
  Dashes give_way_roundabout;
  GiveWayTriangle triangle;
  double stop_line_width_m = 0;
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

struct StructureRules {
  double parapet_height_m = 0;
  double parapet_width_m = 0;
  double span_m = 0;
  double pier_clearance_m = 0;
  double pier_thickness_m = 0;
  double lining_m = 0;
};

struct CrossingRules {
  double length_m = 0;
  double stripe_m = 0;
  double kerb_height_m = 0;
  double kerb_taper_m = 0;
  double most_shift_m = 0;
};

struct SignalRules {
  double green_s = 0;
  double major_green_s = 0;
  double amber_s = 0;
  double clearing_kph = 0;  ///< Of the last vehicle of a phase, as it crosses the junction.
  double walk_s = 0;
};

struct TrafficRules {
  // Nothing where the project's maps are to tell.
  std::optional<bool> drives_on_right;
  std::optional<SpeedUnit> speed_unit;

  double sideways_m_s2 = 0;
  double stop_wait_s = 0;
  SignalRules signals;
};

struct TrackRules {
  double gauge_m = 0;
  double rail_width_m = 0;
  double rail_height_m = 0;
  double sleeper_length_m = 0;
  double sleeper_width_m = 0;
  double sleeper_spacing_m = 0;
};

struct RoadStandards {
  std::map<std::string, RoadType> road_types;
  std::vector<AlignmentRow> alignment;
  MarkingRules markings;
  RoadLimits road_limits;
  StructureRules structures;
  CrossingRules crossings;
  TrafficRules traffic;
  TrackRules track;
};

}  // namespace bakewell
