#include "formats/map_tags.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include "core/errors.h"
#include "core/geometry.h"
#include "core/text.h"
#include "geometry/roads/plan/standards.h"

namespace bakewell {
namespace {

constexpr double kph_per_knot = 1.852;

/// Of `"oneway"=>"yes","lanes"=>"2"`, as GDAL writes the tags that have no column.
std::map<std::string, std::string> tags_in_hstore(std::string_view text) {
  Names words;
  for (size_t at = text.find('"'); at != std::string_view::npos; at = text.find('"', at + 1)) {
    std::string& word = words.emplace_back();
    for (++at; at < text.size() && text[at] != '"'; ++at) {
      if (text[at] == '\\' && at + 1 < text.size()) ++at;
      word += text[at];
    }
  }
  std::map<std::string, std::string> tags;
  for (size_t i = 0; i + 1 < words.size(); i += 2) tags[words[i]] = words[i + 1];
  return tags;
}

std::optional<TagMeaning> meaning_in(const TagTable::Meanings& table, const std::string& key,
                                     const std::string& value) {
  const auto values = table.find(key);
  if (values == table.end() || !values->second.contains(value)) return std::nullopt;
  return values->second.at(value);
}

/// Nothing if it is not understood, and 0 if it gives no figure.
std::optional<double> speed_in(const std::string& limit, const TagTable& table) {
  if (table.speeds_kph.contains(limit)) return table.speeds_kph.at(limit);
  const size_t end = std::min(limit.size(), limit.find_first_not_of("0123456789."));
  const auto number = parse_number(limit.substr(0, end));
  const std::string unit(trimmed(std::string_view(limit).substr(end)));
  static const std::map<std::string, double> units{{"", 1},    {"km/h", 1},          {"kmh", 1},
                                                   {"kph", 1}, {"mph", kph_per_mph}, {"knots", kph_per_knot}};
  if (!number || *number < 1 || *number > 500 || !units.contains(unit)) return std::nullopt;
  return *number * units.at(unit);
}

}  // namespace

MapTags::MapTags(const GeoFeature& feature) {
  Tags tags{{feature.properties.begin(), feature.properties.end()}};
  // Overpass Turbo and QuickOSM make each tag a plain property.
  const bool are_all_tags = feature.id.starts_with("way/") || tags.all.contains("@id") || tags.all.contains("full_id");
  for (const auto& [key, value] : feature.properties) {
    if (!are_all_tags && !key.starts_with("tags.")) tags.own_keys.insert(key);
    if (key.starts_with("tags.")) tags.all.emplace(key.substr(key.find('.') + 1), value);
    if (key == "other_tags" || key == "all_tags") tags.all.merge(tags_in_hstore(value));
    if (key == "fclass") tags.all.emplace("highway", value);
  }
  tags_ = std::make_shared<const Tags>(std::move(tags));
}

MapTags MapTags::own() const {
  MapTags own = *this;
  own.is_own_only_ = true;
  return own;
}

const std::string& MapTags::text(std::string_view key) const {
  static const std::string none;
  const auto found = tags_->all.find(key);
  return found == tags_->all.end() || (is_own_only_ && !tags_->own_keys.contains(key)) ? none : found->second;
}

std::string MapTags::word(std::string_view key) const { return lower_case(trimmed(text(key))); }

bool MapTags::is_set(std::string_view key) const {
  constexpr std::array<std::string_view, 5> denials{"", "no", "false", "0", "f"};
  return !text(key).empty() && !contains(denials, word(key));
}

std::optional<double> MapTags::number(std::string_view key, double least, double most) const {
  if (word(key).empty()) return std::nullopt;
  auto value = parse_number(text(key));
  if (!value || *value < least || *value > most)
    throw FormatError(fmt::format("its `{}` is '{}', not a number from {} to {}", key, text(key), least, most));
  return value;
}

TagReading read_tags(const MapTags& tags, const TagTable& table) {
  TagReading reading;
  for (const auto& entry : tags.all()) {
    const std::string& key = entry.first;
    if (!table.meanings.contains(key) && key != "maxspeed") continue;
    const std::string value = tags.word(key);
    if (value.empty()) continue;
    const std::string tag = key + "=" + entry.second;
    if (key == "maxspeed") {
      const auto speed = speed_in(value, table);
      if (!speed) reading.unknown.insert(tag);
      if (speed.value_or(0) > 0) reading.speed_kph = speed;
      continue;
    }
    auto meaning = tags.is_geofabrik() ? meaning_in(table.geofabrik_meanings, key, value) : std::nullopt;
    if (!meaning) meaning = meaning_in(table.meanings, key, value);
    if (!meaning) meaning = meaning_in(table.meanings, key, "any");
    if (!meaning) {
      reading.unknown.insert(tag);
      meaning = meaning_in(table.meanings, key, "default");
    }
    if (meaning) reading.meanings.emplace(*meaning, tag);
  }
  return reading;
}

}  // namespace bakewell
