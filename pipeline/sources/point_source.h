#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/engine.h"
#include "geometry/drawn_point.h"
#include "manifest/project.h"
#include "manifest/setting.h"

// The points of roads, routes and placements, as manifests give them.

namespace bakewell {

class Build;

/// Points that are written in the manifest, or else in a file.
struct PointSource {
  std::vector<DrawnPoint> points;
  std::string file;
  PointUnits units;
  std::map<std::string, Names>
      where;  ///< A feature must have each of these tags, with one of its values or any for `*`.
};

struct SourcePoints {
  std::vector<DrawnPoint> points;
  Names ids;  ///< For each point, or none. One is empty if its feature has no id.
};

PointUnits read_units(Settings& keys);
std::vector<DrawnPoint> read_points(const Setting& setting, const PointUnits& units);
PointSource read_point_source(Settings& keys);

/// Its file, if it has one, and any beside that.
Names files_of(const Project& project, const PointSource& source);

/// Reports a file that cannot be read or that holds fewer than `least`, and then gives nothing.
std::optional<Computed<SourcePoints>> load_points(Build& build, const Subject& subject, const PointSource& source,
                                                  size_t least);

}  // namespace bakewell
