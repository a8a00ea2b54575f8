#include "geometry/survey/wheel_tracks.h"

#include <algorithm>

#include "geometry/roads/plan/frames.h"

namespace bakewell {
namespace {

constexpr double side_track_share = 0.4;
constexpr double undriven_end_m = 0.5;
constexpr double tapering_end_m = 15;

std::vector<double> track_offsets_m(const Road& road) {
  const std::vector<Band>& bands = road.design.section.bands;
  const double width_m = least_width_of_m(road);
  std::vector<double> offsets_m;
  for (const double share : {0.0, -side_track_share, side_track_share}) {
    const double offset_m = share * width_m;
    const auto is_median_there = [&](const Band& band) {
      return band.kind == StripKind::median && band.left_m <= offset_m && offset_m <= band.right_m;
    };
    if (std::none_of(bands.begin(), bands.end(), is_median_there)) offsets_m.push_back(offset_m);
  }
  return offsets_m;
}

std::vector<WheelTracks::Point> driven_points(const RoadPlan& plan, const std::vector<double>& centre_z) {
  const auto from_end_m = [&](double chainage_m) { return std::min(chainage_m, plan.length_m() - chainage_m); };
  const auto end_point = [&](double chainage_m) {
    const Frame frame = frame_at(plan.frames, chainage_m);
    return WheelTracks::Point{at_height(frame.at, height_at(plan.frames, centre_z, chainage_m)), frame.heading, true};
  };
  std::vector<WheelTracks::Point> points{end_point(undriven_end_m)};
  for (size_t i = 0; i < plan.frames.size(); ++i) {
    const Frame& frame = plan.frames[i];
    if (from_end_m(frame.chainage_m) > undriven_end_m)
      points.push_back(
          {at_height(frame.at, centre_z[i]), frame.heading, from_end_m(frame.chainage_m) < tapering_end_m});
  }
  points.push_back(end_point(plan.length_m() - undriven_end_m));
  return points;
}

}  // namespace

std::map<Cell, std::vector<WheelTracks>> wheel_tracks_of(const Road& road, const std::vector<double>& centre_z,
                                                         double square_m) {
  const std::vector<WheelTracks::Point> points = driven_points(road.plan, centre_z);
  const std::vector<double> offsets_m = track_offsets_m(road);
  const double reach_m = road.design.section.width_m / 2 + station_spacing_m;
  std::map<Cell, std::vector<WheelTracks>> by_square;
  for (size_t i = 1; i < points.size(); ++i) {
    for_each_cell(box_of(points[i - 1].at.xy(), points[i].at.xy()).grown(reach_m), square_m, [&](Cell square) {
      std::vector<WheelTracks>& stretches = by_square[square];
      if (stretches.empty() || stretches.back().points.back().at != points[i - 1].at)
        stretches.push_back({{points[i - 1]}, offsets_m});
      stretches.back().points.push_back(points[i]);
    });
  }
  return by_square;
}

}  // namespace bakewell
