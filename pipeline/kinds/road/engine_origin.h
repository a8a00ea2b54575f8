#pragma once

#include <optional>

#include "assets/build.h"
#include "kinds/road/spec.h"

namespace bakewell {

/// Facts of the place that lies at the engine's origin, where no manifest gives it.
struct EngineOrigin {
  Vec2 chosen;  ///< For the land as it is now.
  std::optional<Vec2> published;

  Vec2 in_force() const { return published.value_or(chosen); }
};

/// What the project asks of the files under `engine/`.
struct EngineSettings {
  RoadExports exports;
  /// What is added to each place there, so that a surveyed world lies near the engine's origin. Nothing while that
  /// cannot be told.
  std::optional<Vec2> shift;
  /// Those of `exports`. The page shows a world by its cells, so it has some even where none is published.
  std::optional<CellSpec> cells;
  bool weighs_cells = false;  ///< For budgets, or for the page.
  bool makes_cells = false;   ///< A check does so only to weigh them.

  /// Where cells are published, the shift must be known.
  Vec2 shift_of_cells() const { return exports.cells ? shift.value() : Vec2{}; }
};

/// Runs their unit, if it is stale. The terrain must have been read. The shift is kept in a file of its own in the
/// output folder, which outlasts a build that withdraws the rest.
void update_engine_settings(Build& build);

EngineSettings engine_settings(const Build& build);

inline std::optional<Vec2> engine_shift(const Build& build) { return engine_settings(build).shift; }

/// Copies under `engine/` of a JSON file, with every `x` and `y` in it shifted: one if there is a shift, and one in
/// glTF's axes if there are cells.
std::vector<OutputFile> copies_for_engine(Build& build, const OutputFile& file);

}  // namespace bakewell
