#include "geometry/roads/surface/drape.h"

#include <algorithm>
#include <cassert>

#include "geometry/roads/plan/frames.h"
#include "geometry/roads/surface/dropped_kerbs.h"

namespace bakewell {
namespace {

constexpr double usual_drape_margin_m = 5;

/// The station whose outline a point is deepest inside. Planes that follow each other along a road do so in memory.
const Frame& home_of(const std::vector<const Plane*>& planes, Vec2 point) {
  const Frame* home = &planes.front()->station.frame;
  double least_m = infinity;
  for (size_t i = 1; i < planes.size(); ++i) {
    if (planes[i] != planes[i - 1] + 1) continue;
    const Frame& from = planes[i - 1]->station.frame;
    const Frame& to = planes[i]->station.frame;
    const double share = nearest_share(from.at, to.at, point);
    const Hand hand = from.hand_towards(point);
    const double outside_m =
        distance(mix(from.at, to.at, share), point) - std::abs(mix(from.foot_m(hand), to.foot_m(hand), share));
    if (outside_m >= least_m) continue;
    least_m = outside_m;
    home = share < 0.5 ? &from : &to;
  }
  return *home;
}

void drop_planes_behind_walls(std::vector<const Plane*>& planes, Vec2 point) {
  const auto has_wall = [](const Plane* plane) {
    return plane->station.frame.is_walled(left_hand) || plane->station.frame.is_walled(right_hand);
  };
  if (std::none_of(planes.begin(), planes.end(), has_wall)) return;
  const Frame& home = home_of(planes, point);
  std::erase_if(planes, [&](const Plane* plane) { return are_walled_apart(home, plane->station.frame); });
}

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
  drop_planes_behind_walls(near, point);
  return blend_planes(std::move(near), point);
}

void Drape::lift(Piece& piece) const {
  for (PieceVertex& vertex : piece.vertices) vertex.point = surface_at(vertex.point.at.xy());
  for (const DrapeRun& run : runs_) drop_kerbs(piece, run.section, run.crossings);
}

}  // namespace bakewell
