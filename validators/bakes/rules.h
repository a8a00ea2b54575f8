#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/finding.h"
#include "geometry/survey/route.h"
#include "project/rules.h"

namespace bakewell {

/// The figures of the road or junction with that asset id; of its steepest, narrowest and slowest road for a junction.
using RoadFigures = std::function<std::optional<RoadType>(const std::string& owner)>;

Findings report_broken_route(const Subject& route, const std::string& cause);
Findings check_route_ground(const Subject& route, const std::vector<PathSample>& samples,
                            const std::vector<std::optional<Surface>>& seats);
Findings check_placement_ground(const Subject& placement, const std::vector<Vec2>& unseated, size_t count);
Findings check_off_surface(const Subject& subject, const SeatedRoute& route, const CheckLimits& limits);
Findings check_off_road(const Subject& subject, const SeatedRoute& route);
Findings check_grade(const Subject& subject, const SeatedRoute& route, const RoadFigures& figures,
                     const CheckLimits& limits);
Findings check_stop(const Subject& subject, const StopSpec& stop, const SeatedRoute& route);
Findings check_hold_timeout(const Subject& route, const HoldSpec& hold);
Findings check_hold_cone(const Subject& subject, const HoldSpec& hold, const SeatedRoute& route,
                         const RoadFigures& figures);

/// A height that was read, and the tile under it.
struct Reading {
  Vec2 at;
  double z = 0;
  std::string tile;
};

Findings check_sawing(const Subject& subject, const std::vector<Reading>& readings, const std::string& whose);
/// `ground_z` gives the height of the finished ground anywhere.
Findings check_identical(const Subject& subject, const std::vector<Reading>& readings,
                         const std::function<std::optional<double>(Vec2)>& ground_z);

Findings report_stale(const Subject& subject, const std::string& cause, std::optional<Vec2> at, bool stamped);
Findings report_failed_bake(const Subject& subject, const std::string& cause, const std::string& output);

}  // namespace bakewell
