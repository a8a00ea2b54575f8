#include "validators/bakes/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

constexpr const char* fix =
    "Move it on to the landscape, or mend the tile there. If its points are centimetres, say `units: cm`.";
const Rule route_rule("route-no-ground", "A route that leaves the landscape or crosses a hole in it.",
                      "Whatever follows it falls out of the world.", fix);
const Rule placement_rule("placement-no-ground", "A placement off the landscape or over a hole in it.",
                          "Whatever spawns there falls out of the world.", fix);

}  // namespace

Findings check_route_ground(const Subject& route, const std::vector<PathSample>& samples,
                            const std::vector<std::optional<Surface>>& seats) {
  double bare_m = 0;
  std::optional<Vec2> first;
  for (size_t i = 0; i < samples.size(); ++i) {
    if (seats[i]) continue;
    if (i > 0) bare_m += samples[i].distance_m - samples[i - 1].distance_m;
    if (!first) first = samples[i].at;
  }
  if (!first) return {};
  return {route_rule.found(
      route, fmt::format("There is no ground under {:.1f} m of it, starting at {}.", bare_m, place_text(*first)),
      first)};
}

Findings check_placement_ground(const Subject& placement, const std::vector<Vec2>& unseated, size_t count) {
  if (unseated.empty()) return {};
  Names places;
  for (const Vec2 place : unseated) places.push_back(place_text(place));
  return {placement_rule.found(placement,
                               fmt::format("There is no ground under {} of its {}: {}.", unseated.size(),
                                           counted(count, "point"), listed(places, 5)),
                               unseated.front())};
}

}  // namespace bakewell
