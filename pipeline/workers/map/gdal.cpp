#include "workers/map/gdal.h"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_vsi.h>
#include <fmt/format.h>
#include <ogr_srs_api.h>

#include <array>
#include <cmath>

#include "core/errors.h"
#include "core/limits.h"
#include "core/paths.h"
#include "os/files.h"
#include "os/system.h"

namespace bakewell {
namespace {

void put_in_memory(const std::string& path, std::string_view bytes) {
  VSILFILE* file = VSIFOpenL(path.c_str(), "wb");
  if (file == nullptr || VSIFWriteL(bytes.data(), 1, bytes.size(), file) != bytes.size()) throw std::bad_alloc();
  VSIFCloseL(file);
}

CPLHTTPResult* refuse_to_fetch(const char* /*url*/, CSLConstList /*options*/, GDALProgressFunc /*progress*/,
                               void* /*progress_data*/, CPLHTTPFetchWriteFunc /*write*/, void* /*write_data*/,
                               void* /*user_data*/) {
  auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  return result;
}

void use_installed_data() {
  const std::string share = folder_of(program_folder()) + "/share/bakewell";
  const std::string proj = share + "/proj";
  if (!is_folder(proj)) return;
  const std::array<const char*, 2> paths{proj.c_str(), nullptr};
  OSRSetPROJSearchPaths(paths.data());
  CPLSetConfigOption("GDAL_DATA", (share + "/gdal").c_str());
}

bool is_zip(const MapFile& file) { return extension_of(file.path) == ".zip"; }
std::string inside_zip(const MapFile& file) { return "/vsizip/{" + file.path + "}"; }

/// A gzip file is unpacked to find out, as it gives its size only to within 4 GB.
void check_unpacked_size(const MapFile& file, const std::string& gdal_path) {
  // OpenStreetMap's XML packs about twenty to one. A survey of the sea packs far better.
  constexpr int64_t most_gzip_ratio = 200;
  constexpr int64_t bytes_always_taken = int64_t{64} << 20U;
  const int64_t packed_bytes = stamp_of(file.path).value_or(FileStamp{}).size;
  const int64_t most_bytes = is_zip(file)
                                 ? most_source_bytes
                                 : std::min(most_source_bytes, bytes_always_taken + most_gzip_ratio * packed_bytes);
  // Deflate cannot pack more than this, so a small archive needs no look.
  constexpr int64_t most_deflate_ratio = 1032;
  if (packed_bytes * most_deflate_ratio <= most_bytes) return;

  int64_t unpacked_bytes = 0;
  if (VSIStatBufL status; is_zip(file)) {
    if (VSIStatL(gdal_path.c_str(), &status) == 0) unpacked_bytes = status.st_size;
  } else if (VSILFILE* stream = VSIFOpenL(gdal_path.c_str(), "rb")) {
    std::string buffer(size_t{1} << 20U, '\0');
    for (size_t got = 1; got > 0 && unpacked_bytes <= most_bytes; unpacked_bytes += static_cast<int64_t>(got))
      got = VSIFReadL(buffer.data(), 1, buffer.size(), stream);
    VSIFCloseL(stream);
  }
  if (unpacked_bytes > most_bytes)
    throw FormatError("it unpacks to over " + size_text(most_bytes) +
                      ", which is the limit for it; cut out the area that you need");
}

/// As GDAL is to open it. Throws FormatError at an archive that is past the limit.
std::string gdal_path_of(const MapFile& file) {
  if (!file.text.empty()) {
    const std::string folder = "/vsimem/text";
    VSIRmdirRecursive(folder.c_str());
    for (const std::string& name : file.side_names)
      put_in_memory(join_path(folder, name), read_file(join_path(folder_of(file.path), name)).value_or(""));
    std::string path = join_path(folder, file_name_of(file.path));
    put_in_memory(path, file.text);
    return path;
  }
  if (!is_zip(file) && extension_of(file.path) != ".gz") return file.path;
  std::string path = is_zip(file) ? inside_zip(file) + "/" + file.member : "/vsigzip/" + file.path;
  check_unpacked_size(file, path);
  return path;
}

}  // namespace

void set_up_gdal() {
  CPLSetErrorHandler(CPLQuietErrorHandler);
  for (const auto& [key, value] : {std::pair("GDAL_DRIVER_PATH", "disable"),
                                   {"GDAL_PYTHON_DRIVER_PATH", "disable"},
                                   {"GDAL_NUM_THREADS", "1"},
                                   {"GDAL_CACHEMAX", "64"},
                                   {"GTIFF_REPORT_COMPD_CS", "YES"},
                                   {"AAIGRID_DATATYPE", "Float64"},
                                   {"CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO"}})
    CPLSetConfigOption(key, value);
  CPLSetConfigOption("CPL_TMPDIR", folder_for_temporary_files().c_str());
  use_installed_data();
  OSRSetPROJEnableNetwork(FALSE);
  CPLHTTPSetFetchCallback(refuse_to_fetch, nullptr);
  GDALAllRegister();
  // Others, such as VRT, can name any file, server or script.
  const Names kept{"GTiff", "AAIGrid", "SRTMHGT",        "HFA", "DTED", "USGSDEM", "EHdr",
                   "PNG",   "MEM",     "ESRI Shapefile", "GPKG"};
  for (int number = GDALGetDriverCount() - 1; number >= 0; --number) {
    GDALDriverH driver = GDALGetDriver(number);
    if (!contains(kept, GDALGetDriverShortName(driver))) GDALDeregisterDriver(driver);
  }
}

void refuse_map(const std::string& cause) {
  // Its messages start with a whole path, which would differ between machines.
  const std::string words = CPLGetLastErrorMsg();
  throw FormatError(
      words.empty() || words.find('/') != std::string::npos ? cause : cause + " (" + std::string(trimmed(words)) + ")");
}

Names members_of(const MapFile& file) {
  if (!is_zip(file)) return {""};
  const CPLStringList entries(VSIReadDirRecursive(inside_zip(file).c_str()));
  Names names;
  for (int i = 0; i < entries.size(); ++i) {
    if (const std::string name = entries[i]; !name.ends_with('/') && !name.starts_with("__MACOSX"))
      names.push_back(name);
  }
  if (names.empty()) throw FormatError("it is an archive that is empty, cut short or damaged");
  sort_unique(names);
  return names;
}

GDALDatasetUniquePtr open_map(const MapFile& file, unsigned kind) {
  const std::string path = gdal_path_of(file);
  CPLStringList siblings;
  siblings.AddString(file_name_of(file.path).c_str());
  for (const std::string& name : file.side_names) siblings.AddString(name.c_str());
  CPLErrorReset();
  return GDALDatasetUniquePtr(GDALDataset::Open(path.c_str(), kind | GDAL_OF_READONLY, nullptr, nullptr,
                                                is_zip(file) ? nullptr : siblings.List()));
}

ReadBytes open_bytes(const MapFile& file) {
  VSILFILE* opened = VSIFOpenL(gdal_path_of(file).c_str(), "rb");
  if (opened == nullptr) refuse_map("it is cut short or damaged");
  return [stream = std::shared_ptr<VSILFILE>(opened, VSIFCloseL)](size_t count) {
    std::string bytes(count, '\0');
    bytes.resize(VSIFReadL(bytes.data(), 1, count, stream.get()));
    return bytes;
  };
}

OGRSpatialReference flat_system(const OGRSpatialReference& system) {
  OGRSpatialReference flat(system);
  flat.DemoteTo2D(nullptr);
  flat.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  return flat;
}

OGRSpatialReference degrees_system() {
  OGRSpatialReference system;
  system.SetWellKnownGeogCS("WGS84");
  return flat_system(system);
}

OGRSpatialReference world_system(const WorldFrame& world) {
  OGRSpatialReference system;
  system.SetWellKnownGeogCS("WGS84");
  system.SetTM(world.latitude_deg, world.longitude_deg, 1, world.size_m.x / 2, -world.size_m.y / 2);
  return flat_system(system);
}

void check_datum(const OGRSpatialReference& system, const WorldFrame& world) {
  // Datums on these ellipsoids lie within a few metres of each other, and spheres take WGS 84's degrees as they are.
  constexpr double modern_radius_m = 6378137;
  if (std::abs(system.GetSemiMajor() - modern_radius_m) < 2.5 || system.GetInvFlattening() == 0) return;
  OGRCoordinateTransformationOptions options;
  options.SetBallparkAllowed(false);
  const OGRSpatialReference degrees = degrees_system();
  const std::unique_ptr<OGRCoordinateTransformation> shift(
      OGRCreateCoordinateTransformation(&degrees, &system, options));
  Vec2 centre{world.longitude_deg, world.latitude_deg};
  if (shift && shift->Transform(1, &centre.x, &centre.y) != 0) return;
  const char* datum = system.GetAttrValue("DATUM");
  throw FormatError(fmt::format(
      "its datum, '{}', has no known shift to WGS 84 at the world's centre, so it could lie hundreds of metres adrift; "
      "give it the EPSG code that its maker names, with `gdal_edit -a_srs` or `ogr2ogr -a_srs`",
      datum == nullptr ? "" : datum));
}

Box projected_box(const Box& box, const std::function<std::optional<Vec2>(Vec2)>& project, int steps) {
  Box all;
  for (int step = 0; step <= steps; ++step) {
    const Vec2 along = mix(box.low, box.high, static_cast<double>(step) / steps);
    for (const Vec2 place :
         {Vec2{along.x, box.low.y}, {along.x, box.high.y}, {box.low.x, along.y}, {box.high.x, along.y}}) {
      if (const std::optional<Vec2> projected = project(place)) all.add(*projected);
    }
  }
  return all;
}

MapProjection::MapProjection(const OGRSpatialReference& from, const OGRSpatialReference& to)
    : transformation_(OGRCreateCoordinateTransformation(&from, &to)) {
  if (!transformation_) refuse_map("its coordinate system cannot be related to the world's");
}

std::optional<Vec2> MapProjection::operator()(Vec2 place) const {
  const bool is_done = transformation_->Transform(1, &place.x, &place.y) != 0;
  return is_done && std::isfinite(place.x) && std::isfinite(place.y) ? std::optional(place) : std::nullopt;
}

}  // namespace bakewell
