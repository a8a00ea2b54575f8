#include "kinds/road/strips.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "geometry/roads/plan/cross_section.h"

namespace bakewell {
namespace {

using enum StripKind;

constexpr std::array strip_names{"lane", "shoulder", "median", "cycle", "parking", "footway", "verge"};
constexpr double least_footway_m = 0.8;

Range width_range(StripKind kind) {
  if (kind == lane) return {least_width_m, 20};
  return {kind == footway ? least_footway_m : 0.1, 15};
}

/// Empty if they make a road.
std::string fault_of(const Strips& strips) {
  const auto is = [](StripKind kind) { return [kind](const Strip& strip) { return strip.kind == kind; }; };
  const auto first_lane = std::find_if(strips.begin(), strips.end(), is(lane));
  const auto after_lanes = std::find_if(strips.rbegin(), strips.rend(), is(lane)).base();
  if (first_lane == strips.end()) return "has no lane";
  const std::array sides{side_strips(strips, left_hand), side_strips(strips, right_hand)};
  const auto beside =
      std::count_if(strips.begin(), strips.end(), [](const Strip& strip) { return is_roadside(strip.kind); });
  if (beside > std::ssize(sides[0]) + std::ssize(sides[1])) return "has a footway or a verge within its carriageway";
  for (const Strips& side : sides) {
    if (std::count_if(side.begin(), side.end(), is(footway)) > 1) return "has two footways on one side";
  }
  const auto medians = std::count_if(strips.begin(), strips.end(), is(median));
  if (medians > 1 || std::count_if(first_lane, after_lanes, is(median)) < medians)
    return "has a median that is not the only one, or not between two lanes";
  if (carriageway_width_m(strips) > most_width_m) return fmt::format("is over {:g} m wide", most_width_m);
  return "";
}

void read_strips(const Setting& setting, RoadType& type) {
  Strips strips;
  for (const Setting& item : setting.items()) {
    item.read_map([&](Settings& keys) {
      keys.require_one_of({strip_names.begin(), strip_names.end()});
      for (size_t number = 0; number < strip_names.size(); ++number) {
        const auto kind = static_cast<StripKind>(number);
        const Setting width = keys[strip_names[number]];
        if (width) width.read(strips.emplace_back(Strip{kind, least_width_m}).width_m, width_range(kind));
      }
    });
  }
  if (!setting.is_list()) return;
  if (const std::string fault = fault_of(strips); !fault.empty()) {
    return setting.reject(
        "This list of strips " + fault + ".",
        "List them from left to right, as in [{footway: 2}, {lane: 3}, {median: 2}, {lane: 3}, {verge: 1}].");
  }
  type.strips = std::move(strips);
  type.kerb_side_first = false;
}

void read_sides(Settings& keys, Strips& strips) {
  std::optional<StripKind> kind;
  if (keys["side"]) keys["side"].choose(kind.emplace(verge), {{"verge", verge}, {"footway", footway}});
  const Strips own = side_strips(strips, left_hand);
  Strip side = own.empty() ? Strip{verge, 1} : own.front();
  side.kind = kind.value_or(side.kind);
  keys["side_width"].read(side.width_m, width_range(side.kind));
  if (!kind && !keys["side_width"]) return;
  for (const Hand hand : both_hands) set_side_strips(strips, hand, {side});
}

}  // namespace

void read_cross_section(Settings& keys, RoadType& type) {
  read_strips(keys["strips"], type);
  keys["kerb_side_first"].read(type.kerb_side_first);
  const bool needs_width = type.strips.empty() && !keys["strips"];
  if (type.strips.empty()) type.strips = {{verge, 1}, {lane, 3}, {lane, 3}, {verge, 1}};
  std::optional<double> width_m;
  (needs_width ? keys.required("width", "6.0") : keys["width"]).read(width_m, {least_width_m, most_width_m});
  if (width_m >= least_width_m) set_carriageway_width(type.strips, width_m.value_or(0));
  read_sides(keys, type.strips);
}

}  // namespace bakewell
