#include "validators/bakes/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule(
    "survey-suspect",
    "Readings that saw between two heights, or that are all identical on a flat tile among tiles that are not.",
    "They were probably taken on a damaged, blank or leftover tile, and not on the real ground.",
    "Look at that tile, and export it again if it is wrong.");

constexpr double least_jump_m = 0.5;
constexpr int least_teeth = 4;
constexpr double longest_tooth_m = 60;

}  // namespace

Findings check_sawing(const Subject& subject, const std::vector<Reading>& readings, const std::string& whose) {
  int teeth = 0;
  size_t last = 0;
  for (size_t i = 1; i < readings.size(); ++i) {
    const double jump_m = readings[i].z - readings[i - 1].z;
    if (std::abs(jump_m) < std::max(least_jump_m, 0.4 * distance(readings[i].at, readings[i - 1].at))) continue;
    const bool undoes_last = last > 0 &&
                             std::abs(jump_m + readings[last].z - readings[last - 1].z) < 0.3 * std::abs(jump_m) &&
                             distance(readings[i].at, readings[last].at) < longest_tooth_m;
    teeth = undoes_last ? teeth + 1 : 1;
    last = i;
    if (teeth < least_teeth) continue;
    return {rule.found(subject,
                       fmt::format("{} saw between {:.1f} m and {:.1f} m near {}, on {}.", whose, readings[i - 1].z,
                                   readings[i].z, place_text(readings[i].at), readings[i].tile),
                       readings[i].at)};
  }
  return {};
}

Findings check_identical(const Subject& subject, const std::vector<Reading>& readings,
                         const std::function<bool(const std::string& tile)>& is_oddly_flat) {
  for (size_t i = 0; i < readings.size(); ++i) {
    const Reading& reading = readings[i];
    if ((i > 0 && reading.tile == readings[i - 1].tile) || !is_oddly_flat(reading.tile)) continue;
    return {rule.found(
        subject,
        fmt::format(
            "Its readings on {} are all {:.2f} m, as that tile is perfectly flat, and the ground around it is not.",
            reading.tile, reading.z),
        reading.at)};
  }
  return {};
}

}  // namespace bakewell
