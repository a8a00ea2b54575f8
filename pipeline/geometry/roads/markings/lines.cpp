#include "geometry/roads/markings/lines.h"

namespace bakewell {
namespace {

using Kind = RoadLine::Kind;

class Scheduler {
 public:
  Scheduler(const RoadDesign& design, const MarkingRules& rules)
      : type_(design.type),
        section_(design.section),
        rules_(rules),
        speed_mph_(round_to(type_.speed_kph / kph_per_mph, 1)),
        is_fast_(speed_mph_ > rules.fast_above_mph) {}

  LineSchedule schedule() const {
    LineSchedule schedule{
        .warning = is_fast_ ? rules_.warning_fast : rules_.warning,
        .warning_marks = speed_mph_ >= rules_.fast_above_mph ? rules_.warning_marks_fast : rules_.warning_marks};
    const std::vector<Band>& bands = section_.bands;
    for (size_t i = 0; i <= bands.size(); ++i) {
      const Band* left = i > 0 ? &bands[i - 1] : nullptr;
      const Band* right = i < bands.size() ? &bands[i] : nullptr;
      const bool lane_on_left = left != nullptr && left->flow != 0;
      const bool lane_on_right = right != nullptr && right->flow != 0;
      std::optional<RoadLine> line;
      if (lane_on_left && lane_on_right) {
        line = between_lanes(*left, *right);
      } else if (lane_on_left) {
        line = beside_lane(left->right_m, right_hand, right);
      } else if (lane_on_right) {
        line = beside_lane(right->left_m, left_hand, left);
      } else if (left != nullptr && right != nullptr) {
        line = RoadLine{Kind::edge, left->right_m, rules_.junction_edge};
      }
      if (line) schedule.lines.push_back(*line);
    }
    return schedule;
  }

 private:
  std::optional<RoadLine> between_lanes(const Band& left, const Band& right) const {
    const bool is_marked = type_.centre_line || type_.surface.empty();
    if (left.flow == right.flow)
      return is_marked ? std::optional(
                             RoadLine{Kind::lane, left.right_m, is_fast_ ? rules_.lanes.line_fast : rules_.lanes.line})
                       : std::nullopt;
    const bool has_several = section_.lane_count(1) + section_.lane_count(-1) > 2;
    if (!(type_.centre_line || (has_several && is_marked)) || section_.width_m < rules_.least_width_for_centre_line_m)
      return std::nullopt;
    return RoadLine{Kind::centre, left.right_m, is_fast_ ? rules_.centre_fast : rules_.centre};
  }

  /// On one hand of a lane, beyond which lies another strip or nothing.
  std::optional<RoadLine> beside_lane(double edge_m, Hand hand, const Band* beyond) const {
    RoadLine line{Kind::edge, edge_m, {1, 0, rules_.edge_width_m}};
    if (edge_m == section_.lanes_edge_m(hand)) line.outermost = hand;
    if (beyond != nullptr && beyond->kind == StripKind::parking) line.dashes = rules_.junction_edge;
    if (beyond != nullptr && beyond->kind != StripKind::median) return line;
    line.offset_m -= sign_of(hand) * (rules_.edge_inset_m + rules_.edge_width_m / 2);
    return type_.edge_lines ? std::optional(line) : std::nullopt;
  }

  const RoadType& type_;
  const CrossSection& section_;
  const MarkingRules& rules_;
  double speed_mph_;
  bool is_fast_;
};

}  // namespace

LineSchedule schedule_lines(const RoadDesign& design, const MarkingRules& rules) {
  return design.type.is_painted ? Scheduler(design, rules).schedule() : LineSchedule{};
}

}  // namespace bakewell
