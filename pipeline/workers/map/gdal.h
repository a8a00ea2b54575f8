#pragma once

#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "formats/map_messages.h"
#include "formats/osm/elements.h"

namespace bakewell {

/// Leaves GDAL and PROJ with no network, no plug-ins, and only the drivers of plain data files.
void set_up_gdal();

/// Throws FormatError, with GDAL's own last words after the cause.
[[noreturn]] void refuse_map(const std::string& cause);

/// The names of an archive's files, or else one empty name.
Names members_of(const MapFile& file);
/// `kind` is GDAL_OF_RASTER or GDAL_OF_VECTOR. Null if no driver takes it.
GDALDatasetUniquePtr open_map(const MapFile& file, unsigned kind);
/// Its bytes, unpacked. Throws FormatError.
ReadBytes open_bytes(const MapFile& file);

/// With eastings first, and no heights.
OGRSpatialReference flat_system(const OGRSpatialReference& system);
OGRSpatialReference degrees_system();
/// Its northings are the world's y, negated.
OGRSpatialReference world_system(const WorldFrame& world);

/// Throws FormatError if no known shift relates its datum to WGS 84 there. PROJ would take the two for one, which
/// leaves a map up to some hundreds of metres adrift.
void check_datum(const OGRSpatialReference& system, const WorldFrame& world);

/// Of a box's edges, as a projection bends them.
Box projected_box(const Box& box, const std::function<std::optional<Vec2>(Vec2)>& project, int steps = 16);

class MapProjection {
 public:
  MapProjection(const OGRSpatialReference& from, const OGRSpatialReference& to);
  /// Nothing for a place that one of the systems cannot hold.
  std::optional<Vec2> operator()(Vec2 place) const;

 private:
  std::unique_ptr<OGRCoordinateTransformation> transformation_;
};

}  // namespace bakewell
