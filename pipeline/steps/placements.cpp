#include <fmt/format.h>

#include <algorithm>

#include "core/groups.h"
#include "core/json.h"
#include "formats/csv.h"
#include "formats/geojson.h"
#include "steps/bakes.h"
#include "steps/recorded_survey.h"
#include "validators/input/rules.h"

namespace bakewell {
namespace {

constexpr StepKind read_step{"read", 2};
constexpr StepKind seat_step{"seat", 1};

struct PointFile {
  std::optional<SourceFault> fault;
  std::vector<DrawnPoint> points;
};

/// `is_path` where the points are to be joined up.
std::vector<DrawnPoint> parse_points(const std::string& path, std::string_view bytes, bool is_path) {
  if (!extension_of(path).ends_with("json")) return read_csv_points(bytes);
  const std::vector<GeoFeature> features = read_geojson(bytes);
  if (look_like_degrees(features))
    throw FormatError("its coordinates look like degrees of longitude and latitude, not the landscape's metres");
  const bool has_lines = std::any_of(features.begin(), features.end(), [](const GeoFeature& feature) {
    return feature.shape == GeoFeature::Shape::lines;
  });
  std::vector<DrawnPoint> points;
  for (const GeoFeature& feature : features) {
    if (has_lines && feature.shape != GeoFeature::Shape::lines) continue;
    for (const auto& line : feature.lines) {
      if (is_path && has_lines && !points.empty() && !line.empty() &&
          distance(points.back().at, line.front().at) > joined_ends_m)
        throw FormatError(
            fmt::format("one of its lines ends at {} and the next starts at {}; join them, in the order of driving",
                        place_text(points.back().at), place_text(line.front().at)));
      append(points, line);
    }
  }
  return points;
}

}  // namespace

std::optional<Computed<std::vector<DrawnPoint>>> read_point_source(Build& build, const Subject& subject,
                                                                   const PointSource& source, size_t least) {
  if (source.file.empty()) return Computed<std::vector<DrawnPoint>>{source.points};
  auto [file, reads] = build.engine.run(subject.asset, read_step, hash_values(source), [&](StepContext& step) {
    PointFile result;
    const auto bytes = step.read_source(source.file, result.fault, most_point_file_bytes);
    try {
      for (const DrawnPoint& point : bytes ? parse_points(source.file, *bytes, least > 1) : result.points)
        result.points.push_back(source.units.convert(point));
      if (bytes && result.points.size() < least)
        throw FormatError("it holds " + counted(result.points.size(), "point") + ", which is too few");
    } catch (const FormatError& error) {
      result.fault = {SourceFault::Kind::unreadable, source.file, error.what()};
    }
    return result;
  });
  if (!file.fault) return Computed<std::vector<DrawnPoint>>{std::move(file.points), std::move(reads)};
  build.verdict.add(report_source_fault(subject, *file.fault));
  build.engine.skip(subject.asset, seat_step);
  return std::nullopt;
}

Findings check_terrain_readings(Build& build, World& world, const Subject& subject,
                                const std::vector<Reading>& readings) {
  // Validators run every time, so what this one looks at need be no step's dependency.
  StepContext unrecorded(build.engine);
  RecordedGround ground(world.terrain, Stage::carved, unrecorded);
  const Findings sawing = check_sawing(subject, readings, "Its readings");
  return !sawing.empty() ? sawing : check_identical(subject, readings, [&](Vec2 place) {
    const auto point = ground.at(place);
    return point ? std::optional(round_mm(point->z)) : std::nullopt;
  });
}

std::vector<Vec2> placement_places(Build& build, const Declared<PlacementSpec>& placement) {
  std::vector<Vec2> places;
  if (const auto source = read_point_source(build, placement.subject, placement.spec.source, 1)) {
    for (const DrawnPoint& point : source->value) places.push_back(point.at);
  }
  return places;
}

void build_placement(Build& build, World& world, const Declared<PlacementSpec>& placement) {
  const PlacementSpec& spec = placement.spec;
  Asset asset{placement.subject, spec.source.file.empty() ? Names{} : Names{spec.source.file},
              spec.mesh.empty() ? Names{} : Names{"mesh/" + spec.mesh}};
  const auto source = read_point_source(build, placement.subject, spec.source, 1);
  if (!source) return build.add(asset);
  const std::vector<DrawnPoint>& points = source->value;
  const auto seats = build.engine.run(asset.subject.asset, seat_step, hash_values(points), [&](StepContext& step) {
    RecordedSurvey survey(build, world, step);
    std::vector<std::optional<Surface>> found;
    for (const DrawnPoint& point : points) {
      const SurfaceStack stack = survey.stack_at(round_mm(point.at));
      found.push_back(stack.empty() ? std::nullopt : std::optional(stack.front()));
    }
    return found;
  });
  Product product{.settings = hash_values(spec), .reads = seats.reads};
  append(product.reads, source->reads);
  Json list = Json::array();
  std::vector<Vec2> unseated;
  std::vector<Reading> readings;
  for (size_t i = 0; i < points.size(); ++i) {
    const Vec2 at = round_mm(points[i].at);
    const auto& seat = seats.value[i];
    if (!seat) {
      unseated.push_back(at);
      continue;
    }
    const Vec3 normal = normal_of_slope(seat->slope);
    list.push_back({{"x", at.x},
                    {"y", at.y},
                    {"z", seat->z},
                    {"surface", seat->owner},
                    {"normal", {round_to(normal.x, 1e4), round_to(normal.y, 1e4), round_to(normal.z, 1e4)}}});
    product.bounds.add(at);
    asset.needs.push_back(seat->owner);
    if (!seat->paving) readings.push_back({at, seat->z, seat->owner});
  }
  sort_unique(asset.needs);
  build.verdict.add(check_placement_ground(asset.subject, unseated, points.size()));
  build.verdict.add(check_terrain_readings(build, world, asset.subject, readings));
  Json document{{"version", 1}, {"points", list}};
  if (!spec.mesh.empty()) document["mesh"] = spec.mesh;
  product.files = {{"placements/" + placement.name + ".json", build.engine.blobs().keep(json_text(document))}};
  if (unseated.empty()) asset.product = product;
  build.add(asset);
}

}  // namespace bakewell
