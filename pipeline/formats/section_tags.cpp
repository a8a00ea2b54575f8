#include "formats/section_tags.h"

#include <cmath>
#include <map>
#include <utility>

#include "core/groups.h"
#include "core/text.h"

namespace bakewell {
namespace {

constexpr double metres_a_foot = 0.3048;
// A narrower `width` is a slip, or the gap between two bollards.
constexpr double least_tagged_width_m = 2;

using Unknown = std::set<std::string>;

void note(const MapTags& tags, const std::string& key, Unknown& unknown) { unknown.insert(key + "=" + tags.text(key)); }

std::optional<int> whole_number(const MapTags& tags, const std::string& key, int least, int most, Unknown& unknown) {
  if (tags.word(key).empty()) return std::nullopt;
  const auto number = parse_number(tags.word(key));
  if (number && *number == std::floor(*number) && *number >= least && *number <= most) return static_cast<int>(*number);
  note(tags, key, unknown);
  return std::nullopt;
}

std::optional<double> tagged_width_m(const MapTags& tags, Unknown& unknown) {
  const std::string text = tags.word("width");
  if (text.empty()) return std::nullopt;
  const size_t end = std::min(text.size(), text.find_first_not_of("0123456789."));
  const std::string unit(trimmed(std::string_view(text).substr(end)));
  const std::map<std::string, double> units{{"", 1}, {"m", 1}, {"ft", metres_a_foot}, {"'", metres_a_foot}};
  const double width_m = units.contains(unit) ? parse_number(text.substr(0, end)).value_or(0) * units.at(unit) : 0;
  if (width_m >= least_tagged_width_m && width_m <= most_width_m) return width_m;
  note(tags, "width", unknown);
  return std::nullopt;
}

void read_lane_tags(const MapTags& tags, bool one_way, bool is_reversed, SectionChanges& section, Unknown& unknown) {
  section.lane_total = whole_number(tags, "lanes", 1, most_lanes, unknown);
  if (one_way && !section.lane_total)
    section.lane_total = whole_number(tags, is_reversed ? "lanes:backward" : "lanes:forward", 1, most_lanes, unknown);
  if (one_way) return;
  section.has_turning_lane = whole_number(tags, "lanes:both_ways", 0, 1, unknown) == 1;
  if (section.has_turning_lane && section.lane_total) section.lane_total = std::max(2, *section.lane_total - 1);
  const auto forward = whole_number(tags, "lanes:forward", 1, most_lanes, unknown);
  const auto backward = whole_number(tags, "lanes:backward", 1, most_lanes, unknown);
  if (!forward && !backward) return;
  const int rest = std::max(1, section.lane_total.value_or(0) - forward.value_or(0) - backward.value_or(0));
  section.lanes = {forward.value_or(rest), backward.value_or(rest)};
}

void read_sidewalk_tags(const MapTags& tags, SectionChanges& section, Unknown& unknown) {
  using Footways = decltype(section.footways);
  // One that is mapped as a line of its own is there all the same, and that line is not built.
  static const std::map<std::string, Footways> words{
      {"both", {true, true}},   {"yes", {true, true}},  {"separate", {true, true}}, {"left", {true, false}},
      {"right", {false, true}}, {"no", {false, false}}, {"none", {false, false}}};
  for (const std::string key : {"sidewalk", "sidewalk:both", "sidewalk:left", "sidewalk:right", "footways"}) {
    const std::string word = key == "footways" ? tags.own().word(key) : tags.word(key);
    if (word.empty()) continue;
    if (!words.contains(word)) {
      note(tags, key, unknown);
      continue;
    }
    if (key != "sidewalk:right") section.footways[left_hand] = words.at(word)[left_hand];
    if (key != "sidewalk:left") section.footways[right_hand] = words.at(word)[right_hand];
  }
}

void read_kerbside_tags(const MapTags& tags, const TagTable& table, SectionChanges& section) {
  const auto read = [&](const std::string& key, Kerbside& side) {
    if (tags.text(key).empty()) return;
    const auto meaning = table.meaning_of(key, tags.word(key));
    side.has_cycle_lane |= meaning == TagMeaning::cycle_lane;
    side.has_parking |= meaning == TagMeaning::parking_lane;
  };
  section.has_cycle_lanes = table.meaning_of("cycleway", tags.word("cycleway")) == TagMeaning::cycle_lane;
  for (const std::string stem : {"cycleway:", "parking:", "parking:lane:"}) {
    for (const Hand hand : both_hands) {
      read(stem + "both", section.kerbsides[hand]);
      read(stem + (hand == left_hand ? "left" : "right"), section.kerbsides[hand]);
    }
  }
}

void read_surface_tags(const MapTags& tags, const TagTable& table, TagReading& reading, SectionChanges& section) {
  section.is_unpainted = reading.says(TagMeaning::unpainted);
  if (tags.text("surface").empty()) return;
  const auto found = table.surfaces.find(tags.word("surface"));
  if (found == table.surfaces.end()) return note(tags, "surface", reading.unknown);
  section.surface = found->second == "asphalt" ? "" : found->second;
  section.is_unpainted |= contains(table.unpainted_surfaces, found->second);
}

}  // namespace

SectionChanges read_section_tags(const MapTags& tags, const TagTable& table, bool one_way, TagReading& reading) {
  const bool is_reversed = reading.says(TagMeaning::reverse);
  Unknown& unknown = reading.unknown;
  SectionChanges section{.width_m = tagged_width_m(tags, unknown)};
  read_lane_tags(tags, one_way, is_reversed, section, unknown);
  if (section.is_too_narrow()) {
    note(tags, "width", unknown);
    section.width_m.reset();
  }
  read_sidewalk_tags(tags, section, unknown);
  if (reading.says(TagMeaning::cycle_lane) || reading.says(TagMeaning::parking_lane))
    read_kerbside_tags(tags, table, section);
  read_surface_tags(tags, table, reading, section);
  if (is_reversed) {
    std::swap(section.footways[left_hand], section.footways[right_hand]);
    std::swap(section.kerbsides[left_hand], section.kerbsides[right_hand]);
  }
  return section;
}

std::optional<int> read_layer_tag(const MapTags& tags, Unknown& unknown) {
  return whole_number(tags, "layer", -most_layer, most_layer, unknown);
}

}  // namespace bakewell
