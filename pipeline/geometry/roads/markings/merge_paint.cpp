#include "geometry/roads/markings/merge_paint.h"

#include <algorithm>

#include "geometry/roads/network/platforms.h"
#include "geometry/roads/plan/frames.h"
#include "geometry/roads/plan/joins.h"

namespace bakewell {
namespace {

constexpr double probe_step_m = 0.25;
constexpr double abreast_search_m = 20;
// A point this near the square end of a road is still abreast of it, so that a join leaves no gap.
constexpr double end_slack_m = 0.3;
// Lines that lie on each other are one line, which belongs to the road that leads.
constexpr double same_line_m = 0.15;
constexpr double narrowest_nose_m = 0.5;
constexpr double stripe_inset_m = 0.15;

}  // namespace

MergePaint::MergePaint(const Network& network, int road, const MarkingRules& rules)
    : network_(network), number_(road), road_(network.road(road)), rules_(rules) {
  const Span whole = network.whole(road);
  for (int station = whole.first; station <= whole.last; ++station) {
    std::vector<int>& others = beside_.emplace_back(network.contacts(station));
    std::erase_if(others, [&](int other) { return !are_merging(network, station, other); });
    has_merges_ |= !others.empty();
  }
}

const std::vector<int>& MergePaint::beside(double chainage_m) const {
  return beside_[network_.index_of(network_.station_at(Touch{number_, chainage_m}))];
}

double MergePaint::edge_line_m(const Road& road, const Frame& frame, Hand hand) const {
  const CrossSection& section = road.design.section;
  const double lined_m = section.width_m / 2 - rules_.edge_inset_m - rules_.edge_width_m / 2;
  const double own_m = sign_of(hand) * std::min(sign_of(hand) * section.lanes_edge_m(hand), lined_m);
  return own_m + sign_of(hand) * (frame.half_width_m - section.width_m / 2);
}

std::vector<std::pair<const Road*, Frame>> MergePaint::abreast_of(Vec2 point, double chainage_m) const {
  std::vector<std::pair<const Road*, Frame>> found;
  const Road* last = nullptr;
  for (const int station : beside(chainage_m)) {
    const Road& other = network_.road_of(station);
    if (std::exchange(last, &other) == &other) continue;
    const double near_m = network_.frame(station).chainage_m;
    const Foot foot = nearest_foot(other.plan.frames, point, near_m - abreast_search_m, near_m + 2 * abreast_search_m);
    const Frame frame = frame_at(other.plan.frames, foot.chainage_m);
    if (std::abs(dot(point - frame.at, frame.heading)) < end_slack_m) found.emplace_back(&other, frame);
  }
  return found;
}

MergePaint::Showing MergePaint::showing_at(const RoadLine& line, double chainage_m) const {
  if (beside(chainage_m).empty()) return Showing::as_it_is;
  const Frame own = frame_at(road_.plan.frames, chainage_m);
  const Vec2 point = own.across(line.offset_at_m(own, road_.design.section));
  Showing showing = Showing::as_it_is;
  for (const auto& [other, frame] : abreast_of(point, chainage_m)) {
    const double offset_m = cross(frame.heading, point - frame.at);
    const double outside_m =
        std::max(edge_line_m(*other, frame, left_hand) - offset_m, offset_m - edge_line_m(*other, frame, right_hand));
    if (leads(*other, road_) && outside_m < same_line_m) return Showing::hidden;
    // The mouth is where the branch has a lane beyond the line.
    const Vec2 beyond = point + right_of(own.heading) * (sign_of(line.outermost.value_or(left_hand)) * same_line_m);
    const double beyond_m = cross(frame.heading, beyond - frame.at);
    const bool has_lane_beyond =
        beyond_m > edge_line_m(*other, frame, left_hand) && beyond_m < edge_line_m(*other, frame, right_hand);
    if (line.outermost && leads(road_, *other) && has_lane_beyond) showing = Showing::broken;
  }
  return showing;
}

std::vector<MergePaint::Run> MergePaint::runs_of(const RoadLine& line, double from_m, double to_m) const {
  if (!has_merges_) return {{from_m, to_m}};
  std::vector<Run> runs;
  for (int step = floor_int(from_m / probe_step_m); step * probe_step_m < to_m; ++step) {
    const double start_m = std::max(from_m, step * probe_step_m);
    const double end_m = std::min(to_m, (step + 1) * probe_step_m);
    const Showing showing = showing_at(line, (start_m + end_m) / 2);
    if (runs.empty() || runs.back().showing != showing) runs.push_back({start_m, end_m, showing});
    runs.back().to_m = end_m;
  }
  return runs;
}

std::optional<Ring> MergePaint::stripe_at(double chainage_m) const {
  const Frame own = frame_at(road_.plan.frames, chainage_m);
  for (const auto& [other, frame] : abreast_of(own.at, chainage_m)) {
    if (!leads(*other, road_)) continue;
    const Hand theirs = frame.hand_towards(own.at);
    const Hand mine = own.hand_towards(frame.at);
    const Vec2 outward = right_of(frame.heading) * sign_of(theirs);
    const Vec2 near = own.across(edge_line_m(road_, own, mine));
    const double gap_m = dot(near - frame.across(edge_line_m(*other, frame, theirs)), outward);
    const double unpaved_m =
        dot(own.across(sign_of(mine) * own.half_width_m) - frame.across(sign_of(theirs) * frame.half_width_m), outward);
    if (gap_m < narrowest_nose_m || unpaved_m > 0) continue;
    const Vec2 from = near - outward * stripe_inset_m;
    const Vec2 to = near - outward * (gap_m - stripe_inset_m) + frame.heading * (gap_m - 2 * stripe_inset_m);
    const Vec2 along = frame.heading * rules_.lanes.nose.mark_m;
    Ring stripe{from, to, to + along, from + along};
    if (signed_area_m2(stripe) < 0) std::reverse(stripe.begin(), stripe.end());
    return stripe;
  }
  return std::nullopt;
}

std::vector<std::pair<double, Ring>> MergePaint::noses() const {
  std::vector<std::pair<double, Ring>> stripes;
  const double module_m = rules_.lanes.nose.mark_m + rules_.lanes.nose.gap_m;
  for (int number = 0; has_merges_ && number * module_m < road_.plan.length_m(); ++number) {
    if (auto stripe = stripe_at(number * module_m)) stripes.emplace_back(number * module_m, std::move(*stripe));
  }
  return stripes;
}

}  // namespace bakewell
