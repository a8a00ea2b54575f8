#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "formats/network_source.h"
#include "geometry/roads/plan/intersections.h"

namespace bakewell {

/// A road of a network that an edit has given new points.
struct MovedRoad {
  std::string id;
  std::vector<DrawnPoint> old_points;
};

/// Two roads that the map joins, by their ids.
struct MappedJunction {
  std::string moved;
  std::string other;
  Vec2 at;
};

using LockOf = std::function<std::optional<RoadLock>(const std::string& id)>;

/// Carries the ends of the roads that met each moved one to its new line, or to where they were locked. Returns all the
/// junctions that they had.
std::vector<MappedJunction> rejoin_moved_roads(const std::vector<MovedRoad>& moved, const RoadLimits& limits,
                                               const LockOf& lock_of, std::vector<NetworkRoads::Entry>& roads);

/// Those of a moved road's junctions that it has not kept. Its intersections name roads as `mapped` does.
std::vector<MappedJunction> lost_junctions(std::vector<MappedJunction> mapped,
                                           const std::vector<NamedIntersection>& intersections);

}  // namespace bakewell
