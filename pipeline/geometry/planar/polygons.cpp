#include "geometry/planar/polygons.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <memory>

namespace bakewell {
namespace {

class Geos {
 public:
  struct Destroy {
    GEOSContextHandle_t context;
    void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(context, geometry); }
  };
  using Geometry = std::unique_ptr<GEOSGeometry, Destroy>;

  Geos() : context_(GEOS_init_r()) {
    GEOSContext_setErrorMessageHandler_r(
        context_, [](const char* message, void* error) { *static_cast<std::string*>(error) = message; }, &error_);
  }
  Geos(const Geos&) = delete;
  Geos& operator=(const Geos&) = delete;
  ~Geos() { GEOS_finish_r(context_); }

  // GEOS works in whole millimetres, which doubles hold exactly.
  Geometry line(const Line& points) { return own(GEOSGeom_createLineString_r(context_, sequence(points))); }

  Geometry polygon(Ring ring) {
    ring.push_back(ring.front());
    Geometry shell = own(GEOSGeom_createLinearRing_r(context_, sequence(ring)));
    Geometry result = own(GEOSGeom_createPolygon_r(context_, shell.release(), nullptr, 0));
    return GEOSisValid_r(context_, result.get()) == 1
               ? std::move(result)
               : own(GEOSBuffer_r(context_, own(GEOSMakeValid_r(context_, result.get())).get(), 0, 1));
  }

  std::vector<Geometry> polygons(const std::vector<Ring>& rings) {
    std::vector<Geometry> parts;
    for (const Ring& ring : rings) {
      if (ring.size() >= 3) parts.push_back(polygon(ring));
    }
    return parts;
  }

  /// Each of its outlines comes before the holes in it.
  Geometry polygons_of(const Area& area) {
    const auto closed = [&](Ring ring) {
      ring.push_back(ring.front());
      return own(GEOSGeom_createLinearRing_r(context_, sequence(ring))).release();
    };
    std::vector<Geometry> parts;
    for (auto ring = area.begin(); ring != area.end();) {
      GEOSGeometry* shell = closed(*ring++);
      std::vector<GEOSGeometry*> holes;
      while (ring != area.end() && signed_area_m2(*ring) < 0) holes.push_back(closed(*ring++));
      parts.push_back(
          own(GEOSGeom_createPolygon_r(context_, shell, holes.data(), static_cast<unsigned>(holes.size()))));
    }
    return collection(std::move(parts), GEOS_MULTIPOLYGON);
  }

  Geometry unite(const Geometry& a, const Geometry& b) { return own(GEOSUnionPrec_r(context_, a.get(), b.get(), 1)); }

  Geometry collection(std::vector<Geometry> parts, int type = GEOS_GEOMETRYCOLLECTION) {
    std::vector<GEOSGeometry*> released;
    released.reserve(parts.size());
    for (Geometry& part : parts) released.push_back(part.release());
    return own(GEOSGeom_createCollection_r(context_, type, released.data(), static_cast<unsigned>(released.size())));
  }

  Geometry unite(std::vector<Geometry> parts) {
    return own(GEOSUnaryUnionPrec_r(context_, collection(std::move(parts)).get(), 1));
  }

  Geometry unite_unrounded(std::vector<Geometry> parts) {
    return own(GEOSUnaryUnion_r(context_, collection(std::move(parts)).get()));
  }

  Geometry hull(const Geometry& geometry) { return own(GEOSConvexHull_r(context_, geometry.get())); }

  std::vector<Line> lines_of(const Geometry& geometry) {
    std::vector<Line> lines;
    for_each_part(geometry.get(), GEOS_LINESTRING, [&](const GEOSGeometry* part) { lines.push_back(points_of(part)); });
    return lines;
  }

  Area area_of(const Geometry& geometry) {
    Area area;
    const auto add = [&](const GEOSGeometry* outline, bool hole) {
      Ring ring = points_of(outline);
      ring.pop_back();
      if ((signed_area_m2(ring) < 0) != hole) std::reverse(ring.begin(), ring.end());
      area.push_back(std::move(ring));
    };
    for_each_part(geometry.get(), GEOS_POLYGON, [&](const GEOSGeometry* part) {
      add(GEOSGetExteriorRing_r(context_, part), false);
      for (int hole = 0; hole < GEOSGetNumInteriorRings_r(context_, part); ++hole)
        add(GEOSGetInteriorRingN_r(context_, part, hole), true);
    });
    return area;
  }

 private:
  Geometry own(GEOSGeometry* geometry) {
    if (geometry == nullptr) throw GeometryError(error_);
    return {geometry, {context_}};
  }

  GEOSCoordSequence* sequence(const Line& points) {
    GEOSCoordSequence* result = GEOSCoordSeq_create_r(context_, static_cast<unsigned>(points.size()), 2);
    for (unsigned i = 0; i < points.size(); ++i)
      GEOSCoordSeq_setXY_r(context_, result, i, std::round(points[i].x * 1000), std::round(points[i].y * 1000));
    return result;
  }

  Line points_of(const GEOSGeometry* line) {
    const GEOSCoordSequence* coordinates = GEOSGeom_getCoordSeq_r(context_, line);
    unsigned size = 0;
    GEOSCoordSeq_getSize_r(context_, coordinates, &size);
    Line points(size);
    for (unsigned i = 0; i < size; ++i) {
      GEOSCoordSeq_getXY_r(context_, coordinates, i, &points[i].x, &points[i].y);
      points[i] = round_mm(points[i] * 0.001);
    }
    return points;
  }

  template <class Visit>
  void for_each_part(const GEOSGeometry* geometry, int type, const Visit& visit) {
    const int found = GEOSGeomTypeId_r(context_, geometry);
    if (found == type && GEOSisEmpty_r(context_, geometry) == 0) visit(geometry);
    if (found < GEOS_MULTIPOINT) return;
    for (int part = 0; part < GEOSGetNumGeometries_r(context_, geometry); ++part)
      for_each_part(GEOSGetGeometryN_r(context_, geometry, part), type, visit);
  }

  GEOSContextHandle_t context_;
  std::string error_;
};

/// A context takes long to make.
Geos& own_geos() {
  thread_local Geos geos;
  return geos;
}

}  // namespace

Area unite(const std::vector<Ring>& rings) {
  Geos& geos = own_geos();
  std::vector<Geos::Geometry> parts = geos.polygons(rings);
  return parts.empty() ? Area{} : geos.area_of(geos.unite(std::move(parts)));
}

Area unite(const Area& area, const std::vector<Ring>& rings) {
  Geos& geos = own_geos();
  std::vector<Geos::Geometry> parts = geos.polygons(rings);
  return parts.empty() ? area
                       : geos.area_of(geos.unite(geos.polygons_of(area), geos.unite_unrounded(std::move(parts))));
}

Area unite_roughly(const std::vector<Ring>& rings) {
  Geos& geos = own_geos();
  std::vector<Geos::Geometry> parts = geos.polygons(rings);
  return parts.empty() ? Area{} : geos.area_of(geos.unite_unrounded(std::move(parts)));
}

std::vector<Line> node_lines(const std::vector<Line>& lines) {
  Geos& geos = own_geos();
  std::vector<Geos::Geometry> parts;
  parts.reserve(lines.size());
  for (const Line& line : lines) parts.push_back(geos.line(line));
  return geos.lines_of(geos.unite(std::move(parts)));
}

Ring convex_hull(const std::vector<Vec2>& points) {
  Geos& geos = own_geos();
  const Area area = geos.area_of(geos.hull(geos.line(points)));
  return area.empty() ? Ring{} : area.front();
}

bool is_inside(const Area& area, Vec2 point) {
  bool inside = false;
  for (const Ring& ring : area) {
    Vec2 from = ring.back();
    for (const Vec2 to : ring) {
      if ((from.y > point.y) != (to.y > point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y))
        inside = !inside;
      from = to;
    }
  }
  return inside;
}

double signed_area_m2(const Ring& ring) {
  double doubled = 0;
  for (size_t i = 2; i < ring.size(); ++i) doubled += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return doubled / 2;
}

Ring clip_to_right(const Ring& ring, Vec2 from, Vec2 to) {
  Ring kept;
  for (size_t i = 0; i < ring.size(); ++i) {
    const Vec2 next = ring[(i + 1) % ring.size()];
    const double here_side = cross(to - from, ring[i] - from);
    const double next_side = cross(to - from, next - from);
    if (here_side >= 0) kept.push_back(ring[i]);
    if (here_side * next_side < 0) kept.push_back(mix(ring[i], next, here_side / (here_side - next_side)));
  }
  return kept;
}

std::string geos_version() { return GEOSversion(); }

}  // namespace bakewell
