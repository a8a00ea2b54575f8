#include "formats/geojson.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/encoding.h"
#include "core/errors.h"
#include "core/groups.h"
#include "core/json.h"
#include "core/limits.h"

namespace bakewell {
namespace {

constexpr size_t values_a_point = 5;

DrawnPoint read_point(const Json& position) {
  const auto usable = [](const Json& value) {
    return value.is_number() && std::abs(value.get<double>()) < most_coordinate;
  };
  if (!position.is_array() || position.size() < 2 || !usable(position[0]) || !usable(position[1])) {
    throw FormatError(fmt::format("{} is not a position such as [100, 40]", compact_json(position).substr(0, 60)));
  }
  return {{position[0], position[1]},
          position.size() > 2 && usable(position[2]) ? std::optional(position[2].get<double>()) : std::nullopt};
}

std::vector<DrawnPoint> read_line(const Json& positions) {
  std::vector<DrawnPoint> points;
  for (const Json& position : positions) points.push_back(read_point(position));
  return points;
}

void read_geometry(const Json& geometry, GeoFeature& feature);

/// Its lines or, if it has none, its points.
void read_collection(const Json& geometries, GeoFeature& feature) {
  for (const Json& geometry : geometries) {
    GeoFeature part;
    read_geometry(geometry, part);
    if (part.shape == GeoFeature::Shape::other) continue;
    if (part.shape != feature.shape && feature.shape != GeoFeature::Shape::lines) feature = {part.shape};
    if (part.shape == feature.shape) append(feature.lines, part.lines);
  }
}

struct FoundFeatures {
  FeatureTexts texts;
  std::vector<int> lines;
};

/// The objects in the top object's `features`, whose places the JSON library does not tell. The text may be unsound.
FoundFeatures find_features(std::string_view text) {
  FoundFeatures features;
  std::optional<size_t> start;
  int line = 1;
  int depth = 0;
  bool is_in_features = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"') {
      if (depth == 1) is_in_features = text.substr(at).starts_with(R"("features")");
      for (++at; at < text.size() && text[at] != '"'; ++at) at += size_t{text[at] == '\\'};
    } else if (letter == '{' || letter == '[') {
      if (depth++ != 2 || letter != '{' || !is_in_features) continue;
      start = at;
      features.lines.push_back(line);
    } else if (letter == '}' || letter == ']') {
      if (--depth != 2 || !start) continue;
      features.texts.push_back(text.substr(*start, at + 1 - *start));
      start.reset();
    } else if (letter == '\n') {
      ++line;
    }
  }
  return features;
}

/// With each of its features emptied.
std::string outline_of(std::string_view text, const FeatureTexts& features) {
  std::string outline;
  const char* from = text.data();
  for (const std::string_view feature : features) {
    outline.append(from, feature.data()).append("{}");
    from = feature.data() + feature.size();
  }
  return outline.append(from, text.data() + text.size());
}

void read_geometry(const Json& geometry, GeoFeature& feature) {
  const std::string type = geometry.is_object() ? geometry.at("type").get<std::string>() : "";
  if (type == "GeometryCollection") return read_collection(geometry.at("geometries"), feature);
  if (type == "Point") feature.lines = {{read_point(geometry.at("coordinates"))}};
  if (type == "MultiPoint" || type == "LineString") feature.lines = {read_line(geometry.at("coordinates"))};
  if (type == "MultiLineString") {
    for (const Json& line : geometry.at("coordinates")) feature.lines.push_back(read_line(line));
  }
  if (!feature.lines.empty())
    feature.shape = type.ends_with("Point") ? GeoFeature::Shape::points : GeoFeature::Shape::lines;
}

std::string text_of(const Json& value) { return value.is_string() ? value.get<std::string>() : compact_json(value); }

GeoFeature read_feature(const Json& source) {
  GeoFeature feature;
  read_geometry(source.contains("geometry") ? source["geometry"] : source, feature);
  if (source.contains("id") && !source["id"].is_null()) feature.id = text_of(source["id"]);
  if (!source.contains("properties") || !source["properties"].is_object()) return feature;
  for (const auto& property : source["properties"].items()) {
    if (property.value().is_null()) continue;
    if (!property.value().is_object()) {
      feature.properties[property.key()] = text_of(property.value());
      continue;
    }
    for (const auto& inner : property.value().items())
      feature.properties[property.key() + "." + inner.key()] = text_of(inner.value());
  }
  return feature;
}

/// For a file that has a fault, or is no plain collection. A fault of syntax has its line and column in the whole file.
std::vector<GeoFeature> read_whole(std::string_view text) {
  std::vector<GeoFeature> features;
  std::string place;
  try {
    const Json root = parse_json(text);
    if (root.at("type") != "FeatureCollection") return {read_feature(root)};
    for (const Json& feature : root.at("features")) {
      place = fmt::format("in feature {}, ", features.size() + 1);
      features.push_back(read_feature(feature));
    }
  } catch (const Json::exception& error) {
    throw FormatError("it is not valid GeoJSON: " + place + json_error_text(error));
  } catch (const FormatError& error) {
    throw FormatError(place + error.what());
  }
  return features;
}

bool is_collection_of(const Json& outline, size_t count) {
  if (!outline.is_object() || outline.value("type", Json()) != "FeatureCollection") return false;
  return outline.value("features", Json()) == Json(Json::array_t(count, Json::object()));
}

}  // namespace

std::optional<std::vector<GeoFeature>> parse_features(const FeatureTexts& texts) {
  std::vector<GeoFeature> features;
  features.reserve(texts.size());
  try {
    for (const std::string_view text : texts) features.push_back(read_feature(parse_json(text)));
  } catch (const Json::exception&) {
    return std::nullopt;
  } catch (const FormatError&) {
    return std::nullopt;
  }
  return features;
}

/// Each feature is parsed alone, which takes a small part of the memory.
std::vector<GeoFeature> read_geojson(std::string_view bytes, std::string* crs, const FeatureParser& parse) {
  const std::string text = decode_document(bytes);
  check_json_size(text, values_a_point * most_points);
  const FoundFeatures found = find_features(text);
  const Json outline = parse_json_leniently(outline_of(text, found.texts));
  const Json::json_pointer crs_name("/crs/properties/name");
  if (crs != nullptr && outline.is_object() && outline.contains(crs_name)) *crs = text_of(outline.at(crs_name));
  auto features = is_collection_of(outline, found.texts.size()) ? parse(found.texts) : std::nullopt;
  if (!features) return read_whole(text);
  for (size_t i = 0; i < features->size(); ++i) (*features)[i].line_in_file = found.lines[i];
  return std::move(*features);
}

bool look_like_degrees(const std::vector<GeoFeature>& features) {
  Box box;
  std::vector<double> steps;
  for (const GeoFeature& feature : features) {
    for (const auto& line : feature.lines) {
      for (size_t i = 0; i < line.size(); ++i) {
        box.add(line[i].at);
        if (std::abs(line[i].at.x) > 180 || std::abs(line[i].at.y) > 90) return false;
        if (i > 0) steps.push_back(distance(line[i - 1].at, line[i].at));
      }
    }
  }
  if (steps.empty()) return false;
  std::sort(steps.begin(), steps.end());
  return steps[steps.size() / 2] < 0.1 && distance(box.low, box.high) > 0;
}

}  // namespace bakewell
