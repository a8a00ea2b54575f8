#include "workers/map/features.h"

#include <ogrsf_frmts.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "core/encoding.h"
#include "core/errors.h"
#include "core/limits.h"
#include "core/paths.h"
#include "formats/map_tags.h"
#include "formats/osm/features.h"
#include "workers/map/gdal.h"

namespace bakewell {
namespace {

Box area_wanted(const WorldFrame& world, const MapShapes& shapes) {
  // A route that strays is kept whole, so that it can be reported.
  return world.bounds().grown(shapes.shape == GeoFeature::Shape::points ? 0 : 1000);
}

/// Moves features from one system into the world's metres.
class FeaturePlacer {
 public:
  FeaturePlacer(const OGRSpatialReference* system, const MapRequest& request) {
    const std::optional<WorldFrame>& world = request.world;
    if (!world) {
      if (system != nullptr && system->IsProjected() != 0) unit_m_ = system->GetLinearUnits();
      return;
    }
    if (system == nullptr)
      throw FormatError("it does not say which coordinate system it is in; put its .prj beside it");
    nearby_ = area_wanted(*world, request.shapes);
    check_datum(flat_system(*system), *world);
    to_world_.emplace(flat_system(*system), world_system(*world));
  }

  /// Returns whether any of it is near the world.
  bool place(GeoFeature& feature) const {
    Box bounds;
    bool is_placed = place(feature.loose_ends, bounds);
    for (auto& line : feature.lines) is_placed = is_placed && place(line, bounds);
    return is_placed && (!to_world_ || bounds.overlaps(nearby_));
  }

 private:
  bool place(std::vector<DrawnPoint>& points, Box& bounds) const {
    for (DrawnPoint& point : points) {
      const auto placed = to_world_ ? (*to_world_)(point.at) : std::optional(point.at * unit_m_);
      if (!placed || !(length(*placed) < most_coordinate)) return false;
      point.at = to_world_ ? round_mm(Vec2{placed->x, -placed->y}) : *placed;
      bounds.add(point.at);
    }
    return true;
  }

  std::optional<MapProjection> to_world_;
  Box nearby_;
  double unit_m_ = 1;
};

DrawnPoint drawn_point(const OGRPoint& point) {
  return {{point.getX(), point.getY()},
          point.Is3D() != 0 && std::isfinite(point.getZ()) ? std::optional(point.getZ()) : std::nullopt};
}

void add_geometry(const OGRGeometry& geometry, GeoFeature::Shape shape, GeoFeature& feature) {
  const OGRwkbGeometryType type = wkbFlatten(geometry.getGeometryType());
  if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection) != 0) {
    for (const OGRGeometry* part : *geometry.toGeometryCollection()) add_geometry(*part, shape, feature);
  } else if (type == wkbPoint && shape == GeoFeature::Shape::points) {
    feature.lines.push_back({drawn_point(*geometry.toPoint())});
  } else if (OGR_GT_IsCurve(type) != 0 && shape == GeoFeature::Shape::lines) {
    const std::unique_ptr<OGRLineString> line(geometry.toCurve()->CurveToLine());
    std::vector<DrawnPoint>& points = feature.lines.emplace_back();
    for (const OGRPoint& point : *line) points.push_back(drawn_point(point));
  }
}

void add_fields(const OGRFeature& source, GeoFeature& feature) {
  for (int field = 0; field < source.GetFieldCount(); ++field) {
    if (source.IsFieldSetAndNotNull(field) != 0)
      feature.properties[to_utf8(source.GetFieldDefnRef(field)->GetNameRef())] =
          to_utf8(source.GetFieldAsString(field));
  }
  if (!feature.properties.contains("osm_id") && feature.properties.contains("id"))
    feature.id = feature.properties["id"];
}

/// Most of a map's points mean nothing to a road, and need not be sent.
bool has_any_tag(const GeoFeature& point, const Names& keys) {
  const MapTags tags(point);
  return std::any_of(keys.begin(), keys.end(), [&](const std::string& key) { return !tags.text(key).empty(); });
}

/// Those of one shape, from all the layers and files of a map.
class FeatureList {
 public:
  FeatureList(GeoFeature::Shape shape, const MapRequest& request) : shape_(shape), request_(request) {}

  void read(GDALDataset& dataset) {
    for (OGRLayer* layer : dataset.GetLayers()) {
      // Where ogr2ogr has converted OpenStreetMap's relations, they repeat the lines of their ways.
      if (!contains(Names{"multilinestrings", "other_relations"}, layer->GetName())) read(*layer);
    }
  }

  void read(const OsmMap& map) {
    const OGRSpatialReference degrees = degrees_system();
    const FeaturePlacer placer(&degrees, request_);
    const bool wants_lines = shape_ == GeoFeature::Shape::lines;
    has_any = has_any || (wants_lines ? map.has_ways_elsewhere : map.has_nodes_elsewhere);
    for (GeoFeature& point : points_of_osm(map)) {
      if (wants(point)) add(std::move(point), placer);
    }
    if (!wants_lines) return;
    for (GeoFeature& line : lines_of_osm(map)) add(std::move(line), placer);
    if (request_.shapes.keys_of_points.empty()) return;
    for (GeoFeature& restriction : restrictions_of_osm(map)) add(std::move(restriction), placer);
  }

  std::vector<GeoFeature> features;
  bool has_any = false;  ///< Of its shape, near the world or not.
  bool has_any_near = false;

 private:
  bool wants(const GeoFeature& feature) const {
    return feature.shape == shape_ || has_any_tag(feature, request_.shapes.keys_of_points);
  }

  void read(OGRLayer& layer) {
    std::optional<FeaturePlacer> placer;
    layer.ResetReading();
    CPLErrorReset();
    while (const OGRFeatureUniquePtr source{layer.GetNextFeature()}) {
      if (CPLGetLastErrorType() >= CE_Failure) break;
      const OGRGeometry* geometry = source->GetGeometryRef();
      if (geometry == nullptr || geometry->IsEmpty() != 0) continue;
      GeoFeature feature{geometry->getDimension() == 0 ? GeoFeature::Shape::points : shape_};
      add_geometry(*geometry, feature.shape, feature);
      if (feature.lines.empty()) continue;
      add_fields(*source, feature);
      if (!wants(feature)) continue;
      if (!placer) placer.emplace(layer.GetSpatialRef(), request_);
      add(std::move(feature), *placer);
      CPLErrorReset();
    }
    if (CPLGetLastErrorType() >= CE_Failure) refuse_map("it is cut short or damaged");
  }

  void add(GeoFeature feature, const FeaturePlacer& placer) {
    has_any = has_any || feature.shape == shape_;
    if (!feature.is_nowhere()) {
      if (!placer.place(feature)) return;
      has_any_near = true;
    }
    for (const auto& line : feature.lines) point_count_ += line.size();
    if (point_count_ > most_points) throw FormatError("it has over 2 million points in the world, which is the limit");
    features.push_back(std::move(feature));
  }

  GeoFeature::Shape shape_;
  const MapRequest& request_;
  size_t point_count_ = 0;
};

/// All the Earth where there is no world.
Box degrees_wanted(const MapRequest& request) {
  const Box earth{{-180, -90}, {180, 90}};
  if (!request.world) return earth;
  const MapProjection to_degrees(world_system(*request.world), degrees_system());
  constexpr double slack_deg = 1e-4;
  Box area = projected_box(area_wanted(*request.world, request.shapes), [&](Vec2 place) {
               return to_degrees({place.x, -place.y});
             }).grown(slack_deg);
  const bool holds_date_line = area.high.x - area.low.x > 180;
  if (holds_date_line) area.add(Box{{earth.low.x, area.low.y}, {earth.high.x, area.high.y}});
  return area;
}

GDALDatasetUniquePtr open_features(const MapFile& file, const std::string& extension) {
  GDALDatasetUniquePtr dataset = open_map(file, GDAL_OF_VECTOR);
  if (!dataset) refuse_map("it is damaged, lacks a file beside it, or is no map that Bakewell reads");
  // GDAL would read its lines with no tags.
  if (extension == ".shp" && dataset->GetLayer(0)->GetLayerDefn()->GetFieldCount() == 0)
    throw FormatError("its .dbf file, which holds its tags, is missing or damaged");
  return dataset;
}

[[noreturn]] void refuse_distant_map() {
  throw FormatError("none of it is in the world; check the world's `centre`, which has its longitude first");
}

}  // namespace

std::vector<GeoFeature> read_features(const MapRequest& request) {
  using enum GeoFeature::Shape;
  std::vector<GDALDatasetUniquePtr> datasets;
  std::vector<OpenBytes> osm_files;
  MapFile file = request.files.at(0);
  for (const std::string& member : members_of(file)) {
    file.member = member;
    const std::string extension = extension_of(member.empty() ? file.path : member);
    if (extension == ".shp" || extension == ".gpkg") {
      datasets.push_back(open_features(file, extension));
    } else if (member.empty() || extension == ".osm" || extension == ".pbf") {
      osm_files.emplace_back([file] { return open_bytes(file); });
    }
  }
  if (datasets.empty() && osm_files.empty())
    throw FormatError("it holds no .shp, .gpkg, .osm or .pbf file; unpack any other kind of map");
  const OsmMap map = read_osm_map(osm_files, degrees_wanted(request));
  const bool wants_points = request.shapes.shape == points;
  for (const auto shape : {wants_points ? points : lines, wants_points ? lines : points}) {
    FeatureList list(shape, request);
    for (const auto& dataset : datasets) list.read(*dataset);
    if (!osm_files.empty()) list.read(map);
    if (list.has_any && !list.has_any_near) refuse_distant_map();
    if (list.has_any) return std::move(list.features);
  }
  throw FormatError("it holds no lines or points");
}

std::vector<GeoFeature> project_features(const MapRequest& request) {
  OGRSpatialReference system;
  if (system.SetFromUserInput(request.crs.c_str(), OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) !=
      OGRERR_NONE)
    throw FormatError("its `crs`, " + request.crs + ", is not one that PROJ knows");
  const FeaturePlacer placer(&system, request);
  std::vector<GeoFeature> features;
  for (GeoFeature feature : request.features) {
    if (placer.place(feature)) features.push_back(std::move(feature));
  }
  if (features.empty() && !request.features.empty()) refuse_distant_map();
  return features;
}

}  // namespace bakewell
