#include "workers/map/features.h"

#include <ogrsf_frmts.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "core/encoding.h"
#include "core/errors.h"
#include "core/limits.h"
#include "core/paths.h"
#include "workers/map/gdal.h"

namespace bakewell {
namespace {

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
    // A route that strays is kept whole, so that it can be reported.
    const double nearby_m = request.shapes == MapShapes::points ? 0 : 1000;
    nearby_ = world->bounds().grown(nearby_m);
    to_world_.emplace(flat_system(*system), world_system(*world));
  }

  /// Returns whether any of it is near the world.
  bool place(GeoFeature& feature) const {
    Box bounds;
    for (auto& line : feature.lines) {
      for (DrawnPoint& point : line) {
        const auto placed = to_world_ ? (*to_world_)(point.at) : std::optional(point.at * unit_m_);
        if (!placed || !(length(*placed) < most_coordinate)) return false;
        point.at = to_world_ ? round_mm(Vec2{placed->x, -placed->y}) : *placed;
        bounds.add(point.at);
      }
    }
    return !to_world_ || bounds.overlaps(nearby_);
  }

 private:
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
      feature.properties[mend_utf8(source.GetFieldDefnRef(field)->GetNameRef())] =
          mend_utf8(source.GetFieldAsString(field));
  }
  if (!feature.properties.contains("osm_id") && feature.properties.contains("id"))
    feature.id = feature.properties["id"];
}

/// Most of a map's points are none, and need not be sent. The table of tags has the last word.
bool may_be_crossing(const OGRFeature& source) {
  const OGRGeometry* geometry = source.GetGeometryRef();
  if (geometry == nullptr || geometry->getDimension() != 0) return false;
  for (int field = 0; field < source.GetFieldCount(); ++field) {
    if (source.IsFieldSetAndNotNull(field) == 0) continue;
    const std::string tag = std::string(source.GetFieldDefnRef(field)->GetNameRef()) + source.GetFieldAsString(field);
    if (lower_case(tag).find("crossing") != std::string::npos) return true;
  }
  return false;
}

void add_features(GDALDataset& dataset, GeoFeature::Shape shape, const MapRequest& request,
                  std::vector<GeoFeature>& features, size_t& seen) {
  std::map<OGRLayer*, FeaturePlacer> placers;
  size_t point_count = 0;
  OGRLayer* layer = nullptr;
  dataset.ResetReading();
  CPLErrorReset();
  // Through the dataset, as OpenStreetMap's layers can only be read together.
  while (const OGRFeatureUniquePtr source{dataset.GetNextFeature(&layer, nullptr, nullptr, nullptr)}) {
    if (CPLGetLastErrorType() >= CE_Failure) break;
    // OpenStreetMap's relations repeat the lines of their ways.
    if (contains(Names{"multilinestrings", "other_relations"}, layer->GetName())) continue;
    const bool is_extra = request.shapes == MapShapes::lines_and_crossings && may_be_crossing(*source);
    GeoFeature feature{is_extra ? GeoFeature::Shape::points : shape};
    if (const OGRGeometry* geometry = source->GetGeometryRef(); geometry != nullptr && geometry->IsEmpty() == 0)
      add_geometry(*geometry, feature.shape, feature);
    if (feature.lines.empty()) continue;
    if (!is_extra) ++seen;
    const bool is_near = placers.try_emplace(layer, layer->GetSpatialRef(), request).first->second.place(feature);
    CPLErrorReset();
    if (!is_near) continue;
    for (const auto& line : feature.lines) point_count += line.size();
    if (point_count > most_points) throw FormatError("it has over 2 million points in the world, which is the limit");
    add_fields(*source, feature);
    features.push_back(std::move(feature));
  }
  if (CPLGetLastErrorType() >= CE_Failure) refuse_map("it is cut short or damaged");
}

void check_some_are_near(size_t seen, size_t kept) {
  if (seen > 0 && kept == 0)
    throw FormatError("none of it is in the world; check the world's `centre`, which has its longitude first");
}

}  // namespace

std::vector<GeoFeature> read_features(const MapRequest& request) {
  using enum GeoFeature::Shape;
  std::vector<GDALDatasetUniquePtr> datasets;
  MapFile file = request.files.at(0);
  for (const std::string& member : members_of(file)) {
    if (!member.empty() && !contains(Names{".shp", ".gpkg", ".osm", ".pbf"}, extension_of(member))) continue;
    file.member = member;
    datasets.push_back(open_map(file, GDAL_OF_VECTOR));
    if (!datasets.back()) refuse_map("it is damaged, lacks a file beside it, or is no map that Bakewell reads");
    // GDAL would read its lines with no tags.
    const bool is_shapefile = extension_of(member.empty() ? file.path : member) == ".shp";
    if (is_shapefile && datasets.back()->GetLayer(0)->GetLayerDefn()->GetFieldCount() == 0)
      throw FormatError("its .dbf file, which holds its tags, is missing or damaged");
  }
  std::vector<GeoFeature> features;
  size_t seen = 0;
  const bool wants_points = request.shapes == MapShapes::points;
  for (const auto shape : {wants_points ? points : lines, wants_points ? lines : points}) {
    if (seen > 0) break;
    for (const auto& dataset : datasets) add_features(*dataset, shape, request, features, seen);
  }
  if (seen == 0) throw FormatError("it holds no lines or points");
  check_some_are_near(seen, features.size());
  return features;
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
  check_some_are_near(request.features.size(), features.size());
  return features;
}

}  // namespace bakewell
