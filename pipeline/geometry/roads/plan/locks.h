#pragma once

#include <optional>
#include <vector>

#include "geometry/roads/plan/road.h"

namespace bakewell {

/// The ground is cut or filled this far to keep a locked road where it is.
inline constexpr double locked_cut_or_fill_m = 100;

/// `centre_z` is at each frame of the settled road.
RoadLock lock_of(const Road& road, const std::vector<double>& centre_z);

/// The change that an end of a drawn road must have whatever it now meets, as it is locked or cut. Nothing if it is
/// free. `side` is 0 for the start.
std::optional<EndChange> kept_end(const Road& road, int side);

/// For those points of a lock that lie on the centreline.
std::vector<Pin> pins_of_lock(const RoadFrames& frames, const std::vector<Vec3>& lock);

/// Where a road is farthest from its lock.
struct LockBreach {
  Vec2 at;
  double aside_m = 0;
  double above_m = 0;
};

/// Nothing if it keeps to it.
std::optional<LockBreach> breach_of_lock(const RoadFrames& frames, const std::vector<double>& centre_z,
                                         const std::vector<Vec3>& lock);

/// The first point of a locked road that asks for another height than the lock gives it.
std::optional<LockBreach> overruled_pin(const RoadPlan& plan, const std::vector<double>& centre_z);

}  // namespace bakewell
