#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "formats/geojson.h"

namespace bakewell {

enum class TagMeaning {
  nothing,
  one_way,
  reverse,
  two_way,
  implies_one_way,
  roundabout,
  bridge,
  tunnel,
  no_road,
  other_thing,
  crossing,
  unmarked,
  no_crossing
};

/// As rules/map_tags.yaml has it. Values are in lower case.
struct TagTable {
  using Meanings = std::map<std::string, std::map<std::string, TagMeaning>>;

  std::map<std::string, std::string> classes;
  Meanings meanings;
  Meanings geofabrik_meanings;
  std::map<std::string, double> speeds_kph;
};

/// The properties of one feature as plain tags, whichever way its file has them.
class MapTags {
 public:
  explicit MapTags(const GeoFeature& feature);

  const std::map<std::string, std::string>& all() const { return tags_; }
  /// Empty where it has none.
  std::string text(const std::string& key) const { return tags_.contains(key) ? tags_.at(key) : ""; }
  /// Trimmed, and in lower case.
  std::string word(const std::string& key) const;
  bool is_set(const std::string& key) const;
  /// Throws FormatError at a value that is no such number.
  std::optional<double> number(const std::string& key, double least, double most) const;

  bool is_geofabrik() const { return own_keys_.contains("fclass"); }

  /// Only the properties that whoever made the file gave it. The rest are the map's free tags, which may have the name
  /// of one of Bakewell's keys and mean something else: in OpenStreetMap, `closed=yes` is a road that is shut.
  MapTags own() const;

 private:
  MapTags() = default;

  std::map<std::string, std::string> tags_;
  std::set<std::string> own_keys_;
};

/// What a feature's tags say, by the table.
struct TagReading {
  std::map<TagMeaning, std::string> meanings;  ///< Each with the tag that gives it, as `key=value`.
  std::optional<double> speed_kph;
  std::set<std::string> unknown;  ///< As `key=value`.

  bool says(TagMeaning meaning) const { return meanings.contains(meaning); }
};

TagReading read_tags(const MapTags& tags, const TagTable& table);

}  // namespace bakewell
