#include "sources/point_source.h"

#include <fmt/format.h>

#include <algorithm>

#include "assets/build.h"
#include "formats/csv.h"
#include "formats/map_tags.h"
#include "geometry/roads/plan/intersections.h"
#include "sources/map_files.h"

namespace bakewell {
namespace {

struct PointFile {
  std::optional<SourceFault> fault;
  SourcePoints read;
};

bool is_picked(const GeoFeature& feature, const std::map<std::string, Names>& where) {
  if (where.empty()) return true;
  const MapTags tags(feature);
  return std::all_of(where.begin(), where.end(), [&](const auto& wanted) {
    const std::string word = tags.word(wanted.first);
    const auto is_it = [&](const std::string& value) { return value == "*" || lower_case(value) == word; };
    return !word.empty() && std::any_of(wanted.second.begin(), wanted.second.end(), is_it);
  });
}

/// A node of OpenStreetMap is `n` and its number.
std::string id_of_point(const GeoFeature& feature) {
  const auto number = feature.properties.find("osm_id");
  if (number != feature.properties.end())
    return (feature.shape == GeoFeature::Shape::points ? "n" : "w") + number->second;
  return feature.id.starts_with("node/") ? replace_all(feature.id, "node/", "n") : feature.id;
}

/// `is_path` where the points are to be joined up.
SourcePoints points_of_features(const std::vector<GeoFeature>& features, const PointSource& source, bool is_path) {
  if (look_like_degrees(features))
    throw FormatError(
        "its coordinates look like degrees of longitude and latitude, not the landscape's metres; give the project a "
        "`world`");
  // A file may hold a route with its stops, or props with a line that guided them.
  const auto wanted = is_path ? GeoFeature::Shape::lines : GeoFeature::Shape::points;
  const bool has_wanted =
      std::any_of(features.begin(), features.end(), [&](const GeoFeature& feature) { return feature.shape == wanted; });
  SourcePoints read;
  std::vector<DrawnPoint>& points = read.points;
  for (const GeoFeature& feature : features) {
    if ((has_wanted && feature.shape != wanted) || !is_picked(feature, source.where)) continue;
    if (feature.lacks_nodes)
      throw FormatError("it lacks some nodes of way " + feature.properties.at("osm_id") +
                        "; download it again with its ways complete");
    for (const auto& line : feature.lines) {
      if (is_path && has_wanted && !points.empty() && !line.empty() &&
          distance(points.back().at, line.front().at) > joined_ends_m)
        throw FormatError(
            fmt::format("one of its lines ends at {} and the next starts at {}; join them, in the order of driving",
                        place_text(points.back().at), place_text(line.front().at)));
      append(points, line);
    }
    if (!is_path) read.ids.resize(points.size(), id_of_point(feature));
  }
  return read;
}

std::optional<SourcePoints> read_point_file(StepContext& step, const std::optional<WorldFrame>& world,
                                            const PointSource& source, bool is_path,
                                            std::optional<SourceFault>& fault) {
  using enum GeoFeature::Shape;
  const std::string& path = source.file;
  if (is_vector_map(path)) {
    const auto features = read_map_features(step, world, path, {is_path ? lines : points}, fault);
    return features ? std::optional(points_of_features(*features, source, is_path)) : std::nullopt;
  }
  const auto bytes = step.read_source(path, fault, most_point_file_bytes);
  return bytes ? std::optional(SourcePoints{read_csv_points(*bytes)}) : std::nullopt;
}

PointFile read_enough_points(StepContext& step, const PointSource& source, const std::optional<WorldFrame>& world,
                             size_t least) {
  PointFile result;
  try {
    auto read = read_point_file(step, world, source, least > 1, result.fault);
    if (!read) return result;
    result.read = std::move(*read);
    std::vector<DrawnPoint>& points = result.read.points;
    for (DrawnPoint& point : points) point = source.units.convert(point);
    if (points.empty() && !source.where.empty())
      throw FormatError("none of its points in the world has the tags that `where` asks for");
    if (points.size() < least) throw FormatError("it holds " + counted(points.size(), "point") + ", which is too few");
  } catch (const FormatError& error) {
    result.fault = {SourceFault::Kind::unreadable, source.file, error.what()};
  }
  return result;
}

constexpr Step read_step({"read", 10}, read_enough_points);

}  // namespace

PointUnits read_units(Settings& keys) {
  PointUnits units;
  keys["units"].choose(units.to_metres, {{"m", 1.0}, {"cm", 0.01}});
  keys["flip_y"].read(units.flip_y);
  return units;
}

std::vector<DrawnPoint> read_points(const Setting& setting, const PointUnits& units) {
  std::vector<DrawnPoint> points;
  const std::vector<Setting> items = setting.items();
  if (setting && items.empty()) setting.reject("There are no points here.", "List them, as in [[100, 40], [180, 60]].");
  for (const Setting& item : items) {
    const auto values = item.numbers(2, 3, "[100, 40] or [100, 40, 31.5]");
    if (values.empty()) continue;
    points.push_back(
        units.convert({{values[0], values[1]}, values.size() == 3 ? std::optional(values[2]) : std::nullopt}));
  }
  return points;
}

Names files_of(const Project& project, const PointSource& source) {
  return source.file.empty() ? Names{} : with_side_files(project, source.file);
}

PointSource read_point_source(Settings& keys) {
  PointSource source{.units = read_units(keys)};
  source.points = read_points(keys["points"], source.units);
  keys["source"].read_path(source.file);
  return source;
}

std::optional<Computed<SourcePoints>> load_points(Build& build, const Subject& subject, const PointSource& source,
                                                  size_t least) {
  if (source.file.empty()) return Computed<SourcePoints>{{source.points}};
  auto [file, reads] = build.engine.run(subject.asset, read_step, source, world_frame(build.project()), least);
  if (!file.fault) return Computed<SourcePoints>{std::move(file.read), std::move(reads)};
  build.diagnostics.validate(subject, *file.fault);
  return std::nullopt;
}

}  // namespace bakewell
