#pragma once

#include <map>
#include <optional>
#include <vector>

#include "geometry/roads/surface/defects.h"
#include "geometry/structures/form.h"
#include "geometry/survey/survey.h"
#include "geometry/survey/wheel_tracks.h"

namespace bakewell {

/// Looks for defects in one area of the finished roads, by casting rays down on their faces as a game would.
class SurfaceAudit {
 public:
  SurfaceAudit(const Box& area, const RoadLimits& limits) : area_(area), limits_(limits) {}

  /// A defect depends on no face that is farther from it.
  static constexpr double reach_m = 1;

  /// All that come within reach of the area must be added before anything is checked.
  void add(const AssetId& owner, Piece piece);

  /// For steps, overlaps, and skirts that stand in a lane.
  void check_pieces();
  /// For kinks and pinches.
  void drive(const AssetId& road, const WheelTracks& tracks);
  /// For piers, parapets and the like that stand in a lane.
  void check_structure(const AssetId& road, const StructureForm& form);

  const std::map<AssetId, Defects>& defects() const { return defects_; }

 private:
  struct OwnedPiece {
    AssetId owner;
    PieceRays rays;
  };
  struct Lane {
    double z = 0;
    const OwnedPiece* piece = nullptr;
  };
  struct OpenEdge {
    Vec3 middle;
    Paving paving{};
    const OwnedPiece* piece = nullptr;
  };
  /// A wall, by its top edge.
  struct Upright {
    Vec3 from;
    Vec3 to;
    double height_m = infinity;  ///< Endless for a skirt, which reaches the ground.
  };

  template <class IsWanted, class Visit>
  void for_each_hit(Vec2 point, const IsWanted& is_wanted, const Visit& visit) const;
  bool holds(Vec2 point) const;
  /// The carriageway that is nearest that height, and on about its level.
  std::optional<Lane> lane_at(Vec3 point) const;
  bool is_walled(Vec2 point) const;

  void find_overlaps(const OwnedPiece& own);
  std::vector<OpenEdge> open_edges() const;
  void find_step(const OpenEdge& edge);
  void find_in_lanes(const AssetId& owner, const Upright& wall);
  void drive_track(const AssetId& road, const WheelTracks& tracks, double offset_m);
  void measure_kink(Vec3 point, Vec2 heading);

  Box area_;
  RoadLimits limits_;
  std::vector<OwnedPiece> pieces_;
  BoxIndex index_{16};
  std::map<AssetId, Defects> defects_;
};

}  // namespace bakewell
