#pragma once

#include <map>
#include <optional>
#include <vector>

#include "geometry/survey/survey.h"
#include "world/world.h"

namespace bakewell {

/// Lets steps make a `RecordedSurvey`.
void lend_for_surveys(Engine& engine, const World& world);

/// Answers from the finished world, and records in a step's reads all that it looked at, found or not.
class RecordedSurvey : public Survey {
 public:
  /// Where terrain is looked at. Elsewhere it is no dependency.
  enum class TerrainUse { never, where_no_road_lies, always };

  explicit RecordedSurvey(StepContext& step, TerrainUse terrain_use = TerrainUse::where_no_road_lies);

  SurfaceStack stack_at(Vec2 point) override;

 private:
  /// A road or junction that has some of a square.
  struct Owner {
    AssetId id;
    std::vector<const StoredPiece*> pieces;  ///< Those that come into the square.
    const StoredPiece* cover = nullptr;
  };

  const std::vector<Owner>& owners_in(Cell cell);
  void cast(const StoredPiece& piece, Vec2 point, const AssetId& owner, SurfaceStack& stack);
  /// Behind a portal the heightmap dips into the tunnel, and the terrain is what covers that.
  void add_terrain(Vec2 point, const SurfaceStack& covers, SurfaceStack& stack);

  const World& world_;
  StepContext& step_;
  RecordedGround ground_;
  TerrainUse terrain_use_;
  std::map<Cell, std::vector<Owner>> owners_;
  std::map<Hash, PieceRays> rays_;
};

/// All the ground that a survey of those places may read, out to a margin.
std::vector<Box> ground_around(const std::vector<Vec2>& places, double margin_m = 0);

}  // namespace bakewell
