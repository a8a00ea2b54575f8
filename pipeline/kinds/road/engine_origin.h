#pragma once

#include <optional>

#include "assets/build.h"

namespace bakewell {

/// Facts of the place that lies at the engine's origin, where no manifest gives it.
struct EngineOrigin {
  Vec2 chosen;  ///< For the land as it is now.
  std::optional<Vec2> published;

  Vec2 in_force() const { return published.value_or(chosen); }
};

/// Before the world is made, as a build replaces the files that say what was published.
void read_published_origin(Build& build);
/// In a file of its own in the output folder, which outlasts a build that withdraws the rest.
void keep_origin(Build& build);

/// The terrain must have been read. Nothing where a manifest gives it, or while it depends on a landscape that cannot
/// be read.
std::optional<EngineOrigin> automatic_origin(const Build& build);

/// What is added to each place under `engine/`, so that a surveyed world lies near the engine's origin. Nothing while
/// that cannot be told.
std::optional<Vec2> engine_shift(const Build& build);

/// Where there is a shift, a copy under `engine/` of a JSON file, with every `x` and `y` in it shifted.
std::vector<OutputFile> shifted_copy(Build& build, const OutputFile& file);

}  // namespace bakewell
