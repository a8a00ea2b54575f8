#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assets/build.h"
#include "formats/map_messages.h"

namespace bakewell {

// Files that know where on Earth they are. A worker reads them with GDAL.

inline constexpr Range world_size_range{50, 500'000};

/// What a manifest's `world` says, in `Project::contents`.
struct WorldSection {
  std::optional<WorldFrame> frame;
  Location where;  ///< Empty for one that `init` has yet to write.
};

inline const std::optional<WorldFrame>& world_frame(const Project& project) {
  return project.contents.get<WorldSection>().frame;
}

/// The file, and all that are beside it and belong to it, such as its .prj.
Names with_side_files(const Project& project, const std::string& path);

/// Depends on the file, and on each that may be beside it. Nothing if one cannot be read, with the reason in `fault`.
std::optional<MapFile> depend_on_map(StepContext& step, const std::string& path, std::optional<SourceFault>& fault);

/// Throws FormatError if the worker gives an error.
MapReply ask_map_worker(StepContext& step, const MapRequest& request);

/// By its name. GeoJSON is one.
bool is_vector_map(const std::string& path);

/// In the world's metres, if the project has a world. Nothing, with a `fault`, for a file that is not at hand. Throws
/// FormatError.
std::optional<std::vector<GeoFeature>> read_map_features(StepContext& step, const std::optional<WorldFrame>& world,
                                                         const std::string& path, const MapShapes& shapes,
                                                         std::optional<SourceFault>& fault,
                                                         const FeatureParser& parse = parse_features);

}  // namespace bakewell
