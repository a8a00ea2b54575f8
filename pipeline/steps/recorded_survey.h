#pragma once

#include <map>

#include "geometry/survey/survey.h"
#include "steps/world.h"

namespace bakewell {

/// Answers from the finished world, and records in a step's reads all that it looked at, found or not.
class RecordedSurvey : public Survey {
 public:
  /// Terrain under a road is not looked at, and so is no dependency, unless `always_terrain`.
  RecordedSurvey(const Build& build, World& world, StepContext& step, bool always_terrain = false)
      : build_(build),
        world_(world),
        step_(step),
        ground_(world.terrain, Stage::carved, step),
        always_terrain_(always_terrain) {}

  SurfaceStack stack_at(Vec2 point) override;

 private:
  const Build& build_;
  World& world_;
  StepContext& step_;
  RecordedGround ground_;
  bool always_terrain_;
  std::optional<Cell> last_cell_;
  std::map<Hash, PieceRays> rays_;
};

}  // namespace bakewell
