#pragma once

#include <vector>

#include "kinds/landscape/decoding.h"
#include "kinds/landscape/survey_parts.h"

namespace bakewell {

struct Resampled {
  DecodedHeights heights;
  int64_t void_count = 0;
  std::vector<SurveyOverlap> overlaps;  ///< Their rasters are numbered among all the parts.
};

/// For each tile of a surveyed landscape, which also learns its files. After an edit of a raster, only the squares
/// whose pixels have changed are resampled.
std::vector<Resampled> resample_tiles(Build& build, const Declared<LandscapeSpec>& declared, const WorldFrame& world,
                                      const std::vector<SurveyPart>& parts, TiledLandscape& landscape);

}  // namespace bakewell
