#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/drawn_point.h"

namespace bakewell {

struct GeoFeature {
  enum class Shape { points, lines, other };
  Shape shape = Shape::other;
  std::string id;  ///< Empty if it has none.
  /// Each value as text. A nested one is named `outer.inner`.
  std::map<std::string, std::string> properties;
  std::vector<std::vector<DrawnPoint>> lines;
  int line_in_file = 0;
  bool lacks_nodes = false;            ///< It is a way, and its file does not say where some of its nodes are.
  std::vector<DrawnPoint> loose_ends;  ///< The nodes beside those.

  bool is_nowhere() const { return lines.empty() && loose_ends.empty(); }
};

/// The texts of some features, in the order of their file.
using FeatureTexts = std::vector<std::string_view>;
/// Nothing if any is bad.
std::optional<std::vector<GeoFeature>> parse_features(const FeatureTexts& texts);
/// It must give what `parse_features` does, but may have that in a cache.
using FeatureParser = std::function<std::optional<std::vector<GeoFeature>>(const FeatureTexts&)>;

/// The features of a collection, of a single feature, or of a bare geometry. Throws FormatError.
/// `crs` is given the name of its coordinate system, if it has one.
std::vector<GeoFeature> read_geojson(std::string_view bytes, std::string* crs = nullptr,
                                     const FeatureParser& parse = parse_features);

/// Whether these coordinates can only be longitudes and latitudes.
bool look_like_degrees(const std::vector<GeoFeature>& features);

}  // namespace bakewell
