#include "sources/map_files.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "core/encoding.h"
#include "core/errors.h"
#include "core/paths.h"
#include "os/files.h"
#include "programs/workers.h"

namespace bakewell {
namespace {

// A file this small may be an LFS pointer.
constexpr int64_t small_file_bytes = 1024;

bool is_geojson(const std::string& path) { return extension_of(path).ends_with("json"); }

/// Its answers come with any name, and often with none.
bool is_from_overpass(std::string_view bytes) {
  const std::string start = to_utf8(bytes.substr(0, 2048));
  const auto has = [&](std::string_view word) { return start.find(word) != std::string::npos; };
  return (has("<osm ") || has("\"elements\"")) && !has("\"Feature");
}

/// GDAL is told of no others, so it opens no others.
Names possible_side_files(const std::string& path) {
  const std::string extension = extension_of(path);
  if (is_geojson(path) || contains(Names{".zip", ".gz", ".osm", ".pbf", ".xml", ".csv"}, extension)) return {};
  if (extension == ".gpkg") return {path + "-wal"};
  const bool is_shapefile = extension == ".shp";
  const std::string short_world_file = extension.size() < 3 ? ".wld" : extension.substr(0, 2) + extension.back() + "w";
  Names paths = is_shapefile ? Names{} : Names{path + ".aux.xml", path + ".msk"};
  for (std::string ending : is_shapefile ? Names{".shx", ".dbf", ".prj", ".cpg"}
                                         : Names{".prj", ".hdr", ".wld", short_world_file, extension + "w"}) {
    paths.push_back(without_extension(path) + ending);
    std::transform(ending.begin(), ending.end(), ending.begin(),
                   [](unsigned char letter) { return static_cast<char>(std::toupper(letter)); });
    paths.push_back(without_extension(path) + ending);
  }
  sort_unique(paths);
  return paths;
}

/// By their coordinates alone, as GeoJSON in a landscape's metres has no mark either.
bool are_degrees_near(const std::vector<GeoFeature>& features, const WorldFrame& world) {
  constexpr double nearby_deg = 1;
  Box bounds;
  for (const GeoFeature& feature : features) {
    for (const auto& line : feature.lines) {
      for (const DrawnPoint& point : line) bounds.add(point.at);
    }
  }
  const Box centre = Box::around({world.longitude_deg, world.latitude_deg}, nearby_deg);
  return look_like_degrees(features) ||
         (!bounds.empty() && centre.contains(bounds.low) && centre.contains(bounds.high));
}

}  // namespace

Names with_side_files(const Project& project, const std::string& path) {
  Names paths{path};
  for (const std::string& side : possible_side_files(path)) {
    if (stamp_of(join_path(project.root, side))) paths.push_back(side);
  }
  return paths;
}

std::optional<MapFile> depend_on_map(StepContext& step, const std::string& path, std::optional<SourceFault>& fault) {
  // Large files are left to the worker. Whatever else could be wrong with one shows in reading it here.
  const auto is_at_hand = [&](const std::string& own) {
    const Hash hash = step.depend_on(file_read(own));
    const int64_t size = stamp_of(join_path(step.project_root(), own)).value_or(FileStamp{}).size;
    return (hash != Hash{} && hash != FileHashes::unreadable() && size >= small_file_bytes) ||
           step.read_source(own, fault);
  };
  if (!is_at_hand(path)) return std::nullopt;
  MapFile file{join_path(step.project_root(), path)};
  for (const std::string& side : possible_side_files(path)) {
    const Hash hash = step.depend_on(file_read(side));
    if (hash == Hash{} || hash == hash_bytes("")) continue;
    if (!is_at_hand(side)) return std::nullopt;
    file.side_names.push_back(file_name_of(side));
  }
  if (extension_of(path) != ".asc") return file;
  const auto bytes = step.read_source(path, fault);
  if (!bytes) return std::nullopt;
  file.text = checked_ascii_grid(*bytes);
  return file;
}

MapReply ask_map_worker(StepContext& step, const MapRequest& request) {
  const auto stamps = [&] {
    std::vector<std::optional<FileStamp>> all;
    for (const MapFile& file : request.files) {
      all.push_back(stamp_of(file.path));
      for (const std::string& name : file.side_names) all.push_back(stamp_of(join_path(folder_of(file.path), name)));
    }
    return all;
  };
  const auto before = stamps();
  auto reply = ask<MapReply>(step, WorkerKind::map, request);
  // What was saved meanwhile may or may not have been read.
  if (stamps() != before) step.mark_failed();
  if (!reply.error.empty()) throw FormatError(reply.error);
  return reply;
}

bool is_vector_map(const std::string& path) {
  return is_geojson(path) || lower_case(path).ends_with(".osm.gz") || lower_case(path).ends_with(".osm.bz2") ||
         contains(Names{".osm", ".pbf", ".o5m", ".xml", ".shp", ".gpkg", ".zip"}, extension_of(path));
}

std::optional<std::vector<GeoFeature>> read_map_features(StepContext& step, const std::optional<WorldFrame>& world,
                                                         const std::string& path, const MapShapes& shapes,
                                                         std::optional<SourceFault>& fault,
                                                         const FeatureParser& parse) {
  using Task = MapRequest::Task;
  const auto read_in_worker = [&]() -> std::optional<std::vector<GeoFeature>> {
    const auto file = depend_on_map(step, path, fault);
    if (!file) return std::nullopt;
    return ask_map_worker(step, {.task = Task::read_features, .files = {*file}, .world = world, .shapes = shapes})
        .features;
  };
  if (is_vector_map(path) && !is_geojson(path)) return read_in_worker();
  const auto bytes = step.read_source(path, fault, most_point_file_bytes);
  if (!bytes) return std::nullopt;
  if (is_from_overpass(*bytes)) return read_in_worker();
  std::string crs;
  std::vector<GeoFeature> features = read_geojson(*bytes, &crs, parse);
  if (world && crs.empty() && are_degrees_near(features, *world)) crs = "EPSG:4326";
  if (!world || crs.empty()) return features;
  return ask_map_worker(step, {.task = Task::project_features,
                               .world = world,
                               .shapes = shapes,
                               .features = std::move(features),
                               .crs = crs})
      .features;
}

}  // namespace bakewell
