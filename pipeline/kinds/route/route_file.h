#pragma once

#include <map>
#include <string>
#include <vector>

#include "kinds/route/facts.h"

namespace bakewell {

struct RouteFile {
  std::string text;
  std::vector<Vec3> waypoints;
};

/// `speeds_kph` has the limit of each road that it is on.
RouteFile write_route(const RouteSpec& spec, SeatedRoute route, const std::map<AssetId, double>& speeds_kph);

/// Those of a file that an earlier build published. None if it is damaged.
std::vector<Vec3> read_waypoints(const std::string& text);

}  // namespace bakewell
