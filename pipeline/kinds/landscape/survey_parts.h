#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assets/build.h"
#include "formats/map_messages.h"
#include "kinds/landscape/spec.h"

namespace bakewell {

struct LocatedFile {
  std::optional<SourceFault> fault;
  std::vector<LocatedRaster> rasters;
};

LocatedFile locate_file(StepContext& step, const WorldFrame& world, const std::string& path);

/// One raster of heights.
struct SurveyPart {
  std::string path;
  LocatedRaster raster;
  double height_factor = 1;

  /// With its name inside an archive.
  std::string name() const { return raster.member.empty() ? path : path + "/" + raster.member; }
  bool lies_on(const Box& area) const { return raster.area && raster.area->overlaps(area); }
  /// The same for cells that are within about a fifth of each other.
  double coarseness() const;
};

/// The coarsest first, so that the finer lie over them. Nothing if any file is faulty, as its ground would be missed.
std::optional<std::vector<SurveyPart>> locate_parts(Build& build, const Declared<LandscapeSpec>& landscape,
                                                    const WorldFrame& world, const Names& paths);

}  // namespace bakewell
