#include "formats/map_tags.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include "core/errors.h"
#include "core/geometry.h"
#include "core/groups.h"
#include "core/text.h"

namespace bakewell {
namespace {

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

bool MapTags::has_key_from(std::string_view start) const {
  const auto first = tags_->all.lower_bound(start);
  return first != tags_->all.end() && first->first.starts_with(start);
}

std::optional<double> MapTags::number(std::string_view key, double least, double most) const {
  if (word(key).empty()) return std::nullopt;
  auto value = parse_number(text(key));
  if (!value || *value < least || *value > most)
    throw FormatError(fmt::format("its `{}` is '{}', not a number from {} to {}", key, text(key), least, most));
  return value;
}

std::optional<TagMeaning> TagTable::meaning_of(const std::string& key, const std::string& value) const {
  const auto meaning = meaning_in(meanings, key, value);
  return meaning ? meaning : meaning_in(meanings, key, "any");
}

Names TagTable::keys_of_points() const {
  using enum TagMeaning;
  constexpr std::array of_points{crossing, signal, stop, give_way, bus_stop, unread};
  Names keys{"access", "barrier", "fclass"};
  for (const auto& [key, values] : meanings) {
    const auto is_of_points = [&](const auto& entry) { return contains(of_points, entry.second); };
    if (std::any_of(values.begin(), values.end(), is_of_points)) keys.push_back(key);
  }
  return keys;
}

TagReading read_tags(const MapTags& tags, const TagTable& table) {
  TagReading reading;
  for (const auto& entry : tags.all()) {
    const std::string& key = entry.first;
    const auto ends_it = [&](const std::string& ending) { return key.ends_with(ending); };
    if (!key.starts_with("tags.") && std::any_of(table.unread_endings.begin(), table.unread_endings.end(), ends_it))
      reading.unread.insert(key);
    if (!table.meanings.contains(key)) continue;
    const std::string value = tags.word(key);
    if (value.empty()) continue;
    const std::string tag = key + "=" + entry.second;
    auto meaning = tags.is_geofabrik() ? meaning_in(table.geofabrik_meanings, key, value) : std::nullopt;
    if (!meaning) meaning = table.meaning_of(key, value);
    if (!meaning) {
      reading.unknown.insert(tag);
      meaning = meaning_in(table.meanings, key, "default");
    }
    if (meaning == TagMeaning::unread) reading.unread.insert(meaning_in(table.meanings, key, value) ? tag : key);
    if (meaning) reading.meanings.emplace(*meaning, tag);
  }
  return reading;
}

}  // namespace bakewell
