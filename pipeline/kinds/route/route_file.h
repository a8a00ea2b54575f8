#pragma once

#include <string>
#include <vector>

#include "kinds/route/facts.h"

namespace bakewell {

struct RouteFile {
  std::string text;
  std::vector<Vec3> waypoints;
};

RouteFile write_route(const RouteSpec& spec, SeatedRoute route, const std::vector<SpeedLimit>& limits,
                      const std::vector<PassedSignals>& signals);

/// Those of a file that an earlier build published. None if it is damaged.
std::vector<Vec3> read_waypoints(const std::string& text);

}  // namespace bakewell
