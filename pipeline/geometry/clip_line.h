#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "geometry/drawn_point.h"

namespace bakewell {

/// The shares of a segment at which it enters and leaves a box. The first is the greater if it misses.
inline std::pair<double, double> shares_in_box(Vec2 from, Vec2 to, const Box& box) {
  double enters = 0;
  double leaves = 1;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    const double run = to.*axis - from.*axis;
    if (run == 0 && (from.*axis < box.low.*axis || from.*axis > box.high.*axis)) return {1, 0};
    if (run == 0) continue;
    const double at_low = (box.low.*axis - from.*axis) / run;
    const double at_high = (box.high.*axis - from.*axis) / run;
    enters = std::max(enters, std::min(at_low, at_high));
    leaves = std::min(leaves, std::max(at_low, at_high));
  }
  return {enters, leaves};
}

/// The parts of a line that lie in a box, in order. A scrap that the cutting leaves is dropped.
inline std::vector<std::vector<DrawnPoint>> clip_line(const std::vector<DrawnPoint>& points, const Box& box,
                                                      double least_piece_m) {
  if (std::all_of(points.begin(), points.end(), [&](const DrawnPoint& point) { return box.contains(point.at); }))
    return {points};
  std::vector<std::vector<DrawnPoint>> pieces;
  for (size_t i = 1; i < points.size(); ++i) {
    const DrawnPoint& from = points[i - 1];
    const DrawnPoint& to = points[i];
    const auto [enters, leaves] = shares_in_box(from.at, to.at, box);
    if (enters >= leaves) continue;
    const auto point_at = [&](double share) {
      return share == 0 ? from : share == 1 ? to : DrawnPoint{round_mm(mix(from.at, to.at, share))};
    };
    if (enters > 0 || pieces.empty() || pieces.back().back().at != from.at) pieces.push_back({point_at(enters)});
    pieces.back().push_back(point_at(leaves));
  }
  std::erase_if(pieces, [&](const std::vector<DrawnPoint>& piece) { return drawn_length_m(piece) < least_piece_m; });
  return pieces;
}

}  // namespace bakewell
