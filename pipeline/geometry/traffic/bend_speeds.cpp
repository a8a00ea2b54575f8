#include "geometry/traffic/bend_speeds.h"

#include <algorithm>
#include <cmath>

#include "geometry/roads/plan/standards.h"

namespace bakewell {
namespace {

// About a car's wheelbase, which a shorter wiggle does not steer.
constexpr double felt_over_m = 3;

}  // namespace

std::vector<double> bend_speeds_kph(const Line& path, double sideways_m_s2) {
  std::vector<double> along_m(path.size());
  for (size_t i = 1; i < path.size(); ++i) along_m[i] = along_m[i - 1] + distance(path[i - 1], path[i]);
  std::vector<double> speeds_kph(path.size(), infinity);
  for (size_t i = 1, behind = 0, ahead = 0; i + 1 < path.size(); ++i) {
    while (behind + 1 < i && along_m[i] - along_m[behind + 1] >= felt_over_m / 2) ++behind;
    while (ahead + 1 < path.size() && (ahead <= i || along_m[ahead] - along_m[i] < felt_over_m / 2)) ++ahead;
    const double turn = std::abs(turn_rad(path[i] - path[behind], path[ahead] - path[i]));
    if (turn == 0) continue;
    const double radius_m = (along_m[ahead] - along_m[behind]) / 2 / turn;
    speeds_kph[i] = std::sqrt(sideways_m_s2 * radius_m) * kph_per_m_s;
  }
  return speeds_kph;
}

double advised_kph(double bend_kph, double legal_kph) {
  return std::min(round_to(legal_kph, 10), std::max(1.0, std::floor(bend_kph)));
}

}  // namespace bakewell
