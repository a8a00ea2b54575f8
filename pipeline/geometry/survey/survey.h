#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/box_index.h"
#include "core/hash.h"
#include "geometry/roads/surface/piece.h"

namespace bakewell {

/// One surface on the vertical through a point.
struct Surface {
  double z = 0;
  Vec2 slope;
  AssetId owner;                 ///< A road, junction or tile.
  std::optional<Paving> paving;  ///< Nothing for terrain.
  Structure structure = Structure::none;
};

using SurfaceStack = std::vector<Surface>;

/// The only way in which a bake looks at the finished world.
class Survey {
 public:
  Survey() = default;
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;
  virtual ~Survey() = default;

  /// Roads and junctions from the top down, then terrain, then tunnels. So the first is what counts as ground.
  virtual SurfaceStack stack_at(Vec2 point) = 0;
};

/// Reads of roads are recorded in squares of this size.
inline constexpr double road_cell_m = 32;

inline bool any_face(const PieceFace& /*face*/) { return true; }

/// Casts rays down on one piece of road.
class PieceRays {
 public:
  /// It can answer for the points `within` an area.
  PieceRays(Piece piece, double kerb_height_m, const Box& within = Box::around({}, infinity));

  struct Hit {
    const PieceFace* face = nullptr;
    double z = 0;
    Vec2 slope;
  };

  const Piece& piece() const { return piece_; }

  /// Calls `visit` for each face that the ray meets, or misses by less than a millimetre, if `is_wanted` accepts it.
  template <class IsWanted, class Visit>
  void for_each_hit(Vec2 point, const IsWanted& is_wanted, const Visit& visit) const {
    if (faces_.empty() || !bounds_.contains(point)) return;
    const size_t cell = number_of(cell_at(point, ray_cell_m));
    for (int entry = starts_[cell]; entry < starts_[cell + 1]; ++entry) {
      if (!boxes_[faces_[entry]].contains(point) || !is_wanted(piece_.faces[faces_[entry]])) continue;
      if (const auto hit = hit_on(piece_.faces[faces_[entry]], point)) visit(*hit);
    }
  }

  template <class Visit>
  void for_each_hit(Vec2 point, const Visit& visit) const {
    for_each_hit(point, any_face, visit);
  }

  /// Adds what the ray hits, but not a second hit on one surface where two faces meet.
  void cast(Vec2 point, const AssetId& owner, SurfaceStack& stack) const;

 private:
  static constexpr double ray_cell_m = 2;

  std::optional<Hit> hit_on(const PieceFace& face, Vec2 point) const;
  /// Its number in the grid, row by row.
  size_t number_of(Cell cell) const;

  Piece piece_;
  double kerb_height_m_;
  // A grid over the piece, in flat arrays, as it is made for only a few hundred rays.
  Box bounds_;
  Cell first_cell_;
  int columns_ = 0;
  std::vector<int> starts_;  ///< Of each cell's faces.
  std::vector<int> faces_;
  std::vector<Box> boxes_;  ///< By face.
};

/// For each square that the pieces touch, a hash of all that a ray there could find.
std::vector<std::pair<Cell, Hash>> hash_road_cells(const std::vector<Piece>& pieces, double kerb_height_m);

}  // namespace bakewell
