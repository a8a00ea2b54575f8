#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "geometry/survey/route.h"
#include "geometry/traffic/breaches.h"
#include "kinds/route/spec.h"

namespace bakewell {

struct PassedSignals {
  AssetId junction;
  double distance_m = 0;  ///< At which the route enters it.
  double cycle_s = 0;
};

struct RouteFacts {
  RouteSpec spec;
  std::string break_cause;  ///< Completes "It cannot be driven: ...". Empty if it has a path.
  double bare_m = 0;        ///< How much of it has no ground.
  std::optional<Vec2> first_bare_place;
  std::vector<Vec2> path;       ///< In plan, about every metre.
  std::vector<Vec3> waypoints;  ///< As they are published. None in a dry run that has yet to pick them.
  std::vector<PassedSignals> signals;
};

/// Of a route whose quickest way lies along roads that are refused.
struct Detour {
  AssetIds refused_roads;
  Vec2 at;
  double wanted_length_m = 0;
  double length_m = 0;
};

struct UnlawfulRoute {
  Breach breach;
  TravelMode vehicle = TravelMode::bus;
};

/// It lasts until the next.
struct SpeedLimit {
  double from_m = 0;
  double speed_kph = 0;
  double advised_kph = 0;
};

struct RoadFigures {
  double width_m = 0;
  double gradient_limit_percent = 0;
};

/// Further facts of a route that has ground all the way. They are large, so they are judged and then dropped.
struct SeatedRouteFacts {
  RouteSpec spec;
  SeatedRoute route;
  /// Of each road and junction that it is on. A junction has its major road's, with its steepest road's gradient limit.
  std::map<AssetId, RoadFigures> figures;

  /// Null for terrain.
  const RoadFigures* figures_of(const AssetId& owner) const {
    const auto found = figures.find(owner);
    return found == figures.end() ? nullptr : &found->second;
  }
};

}  // namespace bakewell
