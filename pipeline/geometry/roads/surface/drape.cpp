#include "geometry/roads/surface/drape.h"

#include <cassert>

#include "geometry/roads/plan/frames.h"
#include "geometry/roads/surface/dropped_kerbs.h"

namespace bakewell {
namespace {

constexpr double usual_drape_margin_m = 5;

}  // namespace

Drape::Drape(const std::vector<DrapeRun>& runs) : runs_(runs) {
  for (const DrapeRun& run : runs) {
    for (const Plane& plane : run.planes) {
      planes_.push_back(&plane);
      plane_index_.add(Box::around(plane.station.frame.at, plane.station.reach_m + usual_drape_margin_m));
    }
  }
  assert(!planes_.empty());
}

SurfacePoint Drape::surface_at(Vec2 point) const {
  // At a cut the sum is the ribbon's own, so the two meet exactly.
  for (const DrapeRun& run : runs_) {
    for (const Frame& cut : run.cuts) {
      if (lies_on_frame(cut, point)) return blend_along(run.planes, cut.chainage_m, point);
    }
  }
  std::vector<int> numbers = plane_index_.overlapping(box_of(point));
  if (numbers.empty()) numbers = plane_index_.overlapping(Box::around(point, drape_margin_m - usual_drape_margin_m));
  std::vector<const Plane*> near;
  near.reserve(numbers.size());
  for (const int number : numbers) near.push_back(planes_[number]);
  if (near.empty()) near = planes_;
  return blend_planes(std::move(near), point);
}

void Drape::lift(Piece& piece) const {
  for (PieceVertex& vertex : piece.vertices) vertex.point = surface_at(vertex.point.at.xy());
  for (const DrapeRun& run : runs_) drop_kerbs(piece, run.section, run.crossings);
}

}  // namespace bakewell
