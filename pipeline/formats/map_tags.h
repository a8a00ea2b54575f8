#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "formats/geojson.h"
#include "geometry/roads/plan/traffic_law.h"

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
  no_crossing,
  signal,
  stop,
  give_way,
  bus_stop,
  sidewalk,
  lit,
  unpainted,
  cycle_lane,
  parking_lane,
  unread
};

enum class Access { open, local, closed };

struct AccessTable {
  std::map<TravelMode, Names> tags;  ///< From the general to the particular.
  std::map<std::string, Access> values;
  std::map<std::string, std::map<std::string, Modes>> implied;
  std::map<std::string, Modes> barriers;
};

/// What shows that a main road is a town's street.
struct TownSigns {
  Names classes;
  double most_kph = 0;
  double most_lit_kph = 0;
};

/// As rules/map_tags.yaml has it. Values are in lower case.
struct TagTable {
  using Meanings = std::map<std::string, std::map<std::string, TagMeaning>>;

  std::map<std::string, std::string> classes;
  Meanings meanings;
  Meanings geofabrik_meanings;
  std::map<std::string, double> speeds_kph;
  std::map<std::string, double> class_speeds_kph;
  std::map<std::string, std::string> railways;
  std::map<std::string, std::string> surfaces;
  Names unpainted_surfaces;
  Names unread_endings;
  TownSigns town;
  AccessTable access;

  /// Nothing if the table has no entry for it.
  std::optional<TagMeaning> meaning_of(const std::string& key, const std::string& value) const;
  /// Those by which a point may matter to a road.
  Names keys_of_points() const;
};

/// The properties of one feature as plain tags, whichever way its file has them.
class MapTags {
 public:
  using Values = std::map<std::string, std::string, std::less<>>;

  explicit MapTags(const GeoFeature& feature);

  const Values& all() const { return tags_->all; }
  /// Empty where it has none.
  const std::string& text(std::string_view key) const;
  /// Trimmed, and in lower case.
  std::string word(std::string_view key) const;
  bool is_set(std::string_view key) const;
  /// Whether it has that key, or any that goes on from it, such as `maxspeed:type`.
  bool has_key_from(std::string_view start) const;
  /// Throws FormatError at a value that is no such number.
  std::optional<double> number(std::string_view key, double least, double most) const;

  bool is_geofabrik() const { return tags_->own_keys.contains("fclass"); }

  /// Only the properties that whoever made the file gave it. The rest are the map's free tags, which may have the name
  /// of one of Bakewell's keys and mean something else: in OpenStreetMap, `closed=yes` is a road that is shut.
  MapTags own() const;

 private:
  struct Tags {
    Values all;
    std::set<std::string, std::less<>> own_keys;
  };

  std::shared_ptr<const Tags> tags_;
  bool is_own_only_ = false;
};

/// What a feature's tags say, by the table.
struct TagReading {
  std::map<TagMeaning, std::string> meanings;  ///< Each with the tag that gives it, as `key=value`.
  std::set<std::string> unknown;               ///< As `key=value`.
  std::set<std::string> unread;                ///< Likewise, or only the key where no value is read.

  bool says(TagMeaning meaning) const { return meanings.contains(meaning); }
};

TagReading read_tags(const MapTags& tags, const TagTable& table);

}  // namespace bakewell
