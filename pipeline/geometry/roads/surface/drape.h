#pragma once

#include <vector>

#include "core/box_index.h"
#include "geometry/roads/surface/piece.h"

namespace bakewell {

/// What one segment of a patch gives to the heights of one of its pieces.
struct DrapeRun {
  std::vector<Plane> planes;  ///< In order along the road.
  RoadFrames cuts;            ///< Where the segment runs on as a ribbon.
  CrossSection section;
  std::vector<Crossing> crossings;
};

/// How far beyond a station's reach its plane may still count for a point of a patch.
inline constexpr double drape_margin_m = 15;

/// The heights of part of a patch. Any two that have all the planes within that margin of a point agree there exactly,
/// so pieces can be draped one by one and still meet.
class Drape {
 public:
  /// They are in the order of the patch's segments, and must outlive it.
  explicit Drape(const std::vector<DrapeRun>& runs);

  SurfacePoint surface_at(Vec2 point) const;
  /// Lifts a flat piece on to the surface, and drops its kerbs at crossings.
  void lift(Piece& piece) const;

 private:
  const std::vector<DrapeRun>& runs_;
  std::vector<const Plane*> planes_;
  BoxIndex plane_index_{8};
};

}  // namespace bakewell
