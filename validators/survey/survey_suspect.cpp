#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "diagnostics/rule.h"
#include "world/terrain_readings.h"

namespace bakewell::survey_suspect {

constexpr double least_jump_m = 0.5;
constexpr int least_teeth = 4;
constexpr double longest_tooth_m = 60;
constexpr size_t least_identical = 4;
constexpr double least_identical_m = 20;

/// Whether a reading lies on a dead level patch with other ground on nearly every side.
bool is_on_odd_flat(const Reading& reading, const std::function<std::optional<double>(Vec2)>& ground_z) {
  constexpr int directions = 8;
  int differing = 0;
  for (int direction = 0; direction < directions; ++direction) {
    const auto rise_m = [&](double out_m) {
      return std::abs(ground_z(reading.at + turned({out_m, 0}, 2 * pi * direction / directions)).value_or(reading.z) -
                      reading.z);
    };
    // Otherwise it only follows a contour.
    if (rise_m(1) > 0) return false;
    differing += int{std::max({rise_m(30), rise_m(70), rise_m(130), rise_m(250)}) > least_jump_m};
  }
  return differing >= directions - 2;
}

/// Returns whether it found any.
bool check_sawing(const std::vector<Reading>& readings, const char* whose, RuleContext& context) {
  const auto leaps = [&](size_t i, double direction) {
    return i < readings.size() && direction * (readings[i].z - readings[i - 1].z) >=
                                      std::max(least_jump_m, 0.4 * distance(readings[i].at, readings[i - 1].at));
  };
  int teeth = 0;
  double last_jump_m = 0;
  Vec2 last_at;
  for (size_t i = 1; i < readings.size(); ++i) {
    const double direction = leaps(i, 1) ? 1 : -1;
    if (!leaps(i, direction)) continue;
    // One jump may span several readings.
    const double from_z = readings[i - 1].z;
    while (leaps(i + 1, direction)) ++i;
    const double jump_m = readings[i].z - from_z;
    const bool undoes_last =
        std::abs(jump_m + last_jump_m) < 0.3 * std::abs(jump_m) && distance(readings[i].at, last_at) < longest_tooth_m;
    teeth = undoes_last ? teeth + 1 : 1;
    last_jump_m = jump_m;
    last_at = readings[i].at;
    if (teeth < least_teeth) continue;
    context.report(fmt::format("{} saw between {:.1f} m and {:.1f} m near {}, on {}.", whose, from_z, readings[i].z,
                               place_text(readings[i].at), readings[i].tile.text()),
                   readings[i].at);
    return true;
  }
  return false;
}

void check_identical(const std::vector<Reading>& readings, const std::function<std::optional<double>(Vec2)>& ground_z,
                     RuleContext& context) {
  for (size_t first = 0, end = 0; first < readings.size(); first = end) {
    Box box;
    for (; end < readings.size() && readings[end].z == readings[first].z; ++end) box.add(readings[end].at);
    const Reading& middle = readings[(first + end) / 2];
    const bool enough = end - first >= least_identical &&
                        (distance(box.low, box.high) >= least_identical_m || end - first == readings.size());
    if (!enough || !is_on_odd_flat(middle, ground_z)) continue;
    context.report(
        fmt::format("{} readings around {}, on {}, are all {:.2f} m, and the ground around them is not level.",
                    end - first, place_text(middle.at), middle.tile.text(), middle.z),
        middle.at);
    return;
  }
}

void check(const TerrainReadings& terrain, RuleContext& context) {
  const bool saws = check_sawing(terrain.readings, terrain.ground_z ? "Its readings" : "Its source's heights", context);
  if (!saws && terrain.ground_z) check_identical(terrain.readings, terrain.ground_z, context);
}

const Rule rule(
    {.id = "survey-suspect",
     .severity = Severity::warning,
     .finds = "Readings that saw between two heights, or that are all identical where the ground around is not.",
     .harm = "They were probably taken on a damaged, blank or leftover tile, and not on the real ground.",
     .fix = "Look at that tile, and export it again if it is wrong."},
    check);

}  // namespace bakewell::survey_suspect
