#include "geometry/roads/markings/give_way.h"

#include "geometry/roads/network/controls.h"
#include "geometry/roads/plan/frames.h"
#include "geometry/roads/plan/joins.h"

namespace bakewell {
namespace {

// How far a line runs on into the flare of a junction's mouth.
constexpr double flare_m = 0.9;

Ring wound(Ring ring) {
  if (signed_area_m2(ring) < 0) std::reverse(ring.begin(), ring.end());
  return ring;
}

/// Where a line along an arm first meets the carriageway of a road that it gives way to.
struct Mouth {
  const Road* major = nullptr;
  double major_chainage_m = 0;
  double arm_chainage_m = 0;
  Vec2 at;
};

class ArmPainter {
 public:
  /// Traffic comes in along the road if `direction` is 1 and against it if -1.
  ArmPainter(const Network& network, const Network::Arm& arm, int direction, const MarkingRules& rules)
      : network_(network),
        junction_(*arm.junction),
        arm_(*arm.record),
        span_(arm.span),
        road_(network.road(arm.span.road)),
        direction_(direction),
        rules_(rules) {}

  void paint(Marks& marks) const {
    const auto mouth = find_mouth(0);
    if (!mouth || !road_.design.type.surface.empty() ||
        !(mouth->major->design.type.centre_line || road_.design.type.centre_line))
      return;
    const double half_m = road_.design.section.width_m / 2;
    const double from_m = road_.design.one_way ? -half_m - flare_m : innermost_m();
    double depth_m = rules_.give_way_roundabout.width_m;
    if (mouth->major->design.roundabout) {
      paint_row(*mouth, rules_.give_way_roundabout, 0, from_m, half_m + flare_m, marks);
    } else {
      depth_m = 2 * rules_.give_way.width_m + rules_.give_way_row_gap_m;
      for (const double back_m : {0.0, depth_m - rules_.give_way.width_m})
        paint_row(*mouth, rules_.give_way, back_m, from_m, half_m + flare_m, marks);
      if (!road_.design.one_way) paint_row(*mouth, rules_.junction_edge, 0, -half_m - flare_m, from_m, marks);
    }
    const CrossSection& section = road_.design.section;
    for (int lane = 0; lane < section.lane_count(direction_); ++lane)
      paint_triangle(kerb_side() * section.lane(direction_, lane).middle_m(), depth_m, marks);
  }

 private:
  /// Offsets are positive on the side that traffic comes in on.
  double kerb_side() const { return road_.design.section.drives_on_right() ? direction_ : -direction_; }
  /// The edge of the incoming lanes that is farthest from their kerb.
  double innermost_m() const {
    const CrossSection& section = road_.design.section;
    const Band& lane = section.lane(direction_, section.lane_count(direction_) - 1);
    return std::min(kerb_side() * lane.left_m, kerb_side() * lane.right_m);
  }
  double chainage_m(int station) const { return network_.frame(station).chainage_m; }

  Vec2 on_arm(double along_m, double offset_m) const {
    const Frame frame = frame_at(road_.plan.frames, along_m);
    return frame.at + right_of(frame.heading) * (kerb_side() * offset_m);
  }

  bool gives_way_to(const JunctionArm& other, const Span& span) const {
    const auto rank = [&](const std::string& road) {
      return std::find(junction_.roads.begin(), junction_.roads.end(), road);
    };
    const Vec2 heading = network_.frame(direction_ > 0 ? span_.first : span_.last).heading;
    const Vec2 their_heading = network_.frame(span.first + (span.last - span.first) / 2).heading;
    if (other.road == arm_.road || run_together(road_, heading, network_.road(span.road), their_heading)) return false;
    return other.is_major || (rank(other.road) < rank(arm_.road) && arm_.continuation != other.road && passes(span));
  }

  bool passes(const Span& span) const {
    return span.first > network_.whole(span.road).first && span.last < network_.whole(span.road).last;
  }

  std::optional<Mouth> mouth_at(double along_m, double offset_m) const {
    const Vec2 point = on_arm(along_m, offset_m);
    for (const JunctionArm& arm : junction_.arms) {
      const Span other = network_.span_of(arm.road, arm.first, arm.last);
      if (!gives_way_to(arm, other)) continue;
      const Road& major = network_.road(other.road);
      const Foot foot =
          nearest_foot(major.plan.frames, point, chainage_m(other.first) - 10, chainage_m(other.last) + 10);
      if (foot.distance_m < frame_at(major.plan.frames, foot.chainage_m).half_width_m)
        return Mouth{&major, foot.chainage_m, along_m, point};
    }
    return std::nullopt;
  }

  std::optional<Mouth> find_mouth(double offset_m) const {
    const double start_m = chainage_m(direction_ > 0 ? span_.first : span_.last);
    const int steps = ceil_int((chainage_m(span_.last) - chainage_m(span_.first)) / 0.5);
    if (mouth_at(start_m, offset_m)) return std::nullopt;
    for (int step = 1; step <= steps; ++step) {
      double inside_m = start_m + direction_ * step * 0.5;
      if (!mouth_at(inside_m, offset_m)) continue;
      double outside_m = inside_m - direction_ * 0.5;
      for (int halving = 0; halving < 8; ++halving) {
        const double middle_m = (inside_m + outside_m) / 2;
        (mouth_at(middle_m, offset_m) ? inside_m : outside_m) = middle_m;
      }
      return mouth_at(inside_m, offset_m);
    }
    return std::nullopt;
  }

  /// Dashes along the major road's edge, `back_m` behind it, between two offsets from the arm's centreline.
  void paint_row(const Mouth& mouth, const Dashes& dashes, double back_m, double from_m, double to_m,
                 Marks& marks) const {
    const RoadFrames& major = mouth.major->plan.frames;
    const Frame intersection = frame_at(major, mouth.major_chainage_m);
    const double side = cross(intersection.heading, mouth.at - intersection.at) > 0 ? 1 : -1;
    const auto on_edge = [&](double along_m, double out_m) {
      double chainage = mouth.major_chainage_m + along_m;
      if (mouth.major->design.closed)
        chainage -= std::floor(chainage / major.back().chainage_m) * major.back().chainage_m;
      const Frame frame = frame_at(major, chainage);
      return frame.at + right_of(frame.heading) * (side * (frame.half_width_m + out_m));
    };
    const auto offset_of = [&](Vec2 point) {
      const Frame frame = frame_at(
          road_.plan.frames,
          nearest_foot(road_.plan.frames, point, mouth.arm_chainage_m - 12, mouth.arm_chainage_m + 12).chainage_m);
      return kerb_side() * cross(frame.heading, point - frame.at);
    };
    // Round the outside of a bend, the edge is longer than the centreline.
    const double stretch = std::max(0.2, distance(on_edge(-1, 0), on_edge(1, 0)) / 2);
    const int most = ceil_int(12 / (dashes.mark_m + dashes.gap_m));
    for (int number = -most; number < most; ++number) {
      const double start_m = (dashes.gap_m / 2 + number * (dashes.mark_m + dashes.gap_m)) / stretch;
      const double end_m = start_m + dashes.mark_m / stretch;
      const double offset_m = offset_of(on_edge((start_m + end_m) / 2, back_m));
      if (offset_m < from_m || offset_m > to_m) continue;
      marks.push_back(wound({on_edge(start_m, back_m), on_edge(end_m, back_m), on_edge(end_m, back_m + dashes.width_m),
                             on_edge(start_m, back_m + dashes.width_m)}));
    }
  }

  /// An outline, with its base towards the line and its point towards the driver.
  void paint_triangle(double lane_m, double line_depth_m, Marks& marks) const {
    const auto mouth = find_mouth(lane_m);
    if (!mouth) return;
    const GiveWayTriangle& size = rules_.triangle;
    const double skew = std::abs(cross(frame_at(road_.plan.frames, mouth->arm_chainage_m).heading,
                                       frame_at(mouth->major->plan.frames, mouth->major_chainage_m).heading));
    // At an acute fork it stands farther back, or its corner would touch the line.
    const double clear_m = std::max(line_depth_m + size.setback_m * skew, line_depth_m + size.base_m / 2 + 0.2);
    const double base_m = mouth->arm_chainage_m - direction_ * clear_m / std::max(skew, 0.1);
    const Vec2 base = on_arm(base_m, lane_m);
    const Vec2 back = unit(on_arm(base_m - direction_ * size.length_m, lane_m) - base);
    const auto point = [&](double back_m, double across_m) { return base + back * back_m + right_of(back) * across_m; };
    const double taper = size.base_m / 2 / size.length_m;
    const double side_m = size.side_width_m * std::sqrt(1 + square(taper));
    const double bar_m = std::min(size.base_width_m, size.length_m / 2);
    const double bar_half_m = size.base_m / 2 - taper * bar_m;
    const double hollow_half_m = std::max(0.0, bar_half_m - side_m);
    marks.push_back(wound(
        {point(0, -size.base_m / 2), point(0, size.base_m / 2), point(bar_m, bar_half_m), point(bar_m, -bar_half_m)}));
    for (const double side : {-1.0, 1.0}) {
      marks.push_back(wound({point(bar_m, side * bar_half_m), point(size.length_m, 0),
                             point(bar_m + hollow_half_m / taper, 0), point(bar_m, side * hollow_half_m)}));
    }
  }

  const Network& network_;
  const Junction& junction_;
  const JunctionArm& arm_;
  Span span_;
  const Road& road_;
  int direction_;
  const MarkingRules& rules_;
};

}  // namespace

Marks paint_give_way(const Network& network, const Network::Arm& arm, const MarkingRules& rules) {
  Marks marks;
  if (arm.junction->kind != Junction::Kind::priority || arm.record->is_major) return marks;
  const Span& span = arm.span;
  const Span road = network.whole(span.road);
  const Passage passage = passage_of(network, arm);
  const auto has_stop_line = [&](int flow) { return passage.stop_lines_m[index_of_flow(flow)].has_value(); };
  if (span.first > road.first && !has_stop_line(1)) ArmPainter(network, arm, 1, rules).paint(marks);
  if (span.last < road.last && !network.road(span.road).design.one_way && !has_stop_line(-1))
    ArmPainter(network, arm, -1, rules).paint(marks);
  return marks;
}

}  // namespace bakewell
