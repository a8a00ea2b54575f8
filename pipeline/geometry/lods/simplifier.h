#pragma once

#include <cstdint>
#include <vector>
#include "core/groups.h"
#include "geometry/lods/fan.h"
#include "geometry/lods/unweld.h"

namespace bakewell {

/// A welded mesh on its way down, by half-edge collapses in order of their cost. It remembers LOD 0's planes, so one
/// run passes through every LOD of a chain. A copy goes on by itself.
///
/// It works in passes, each of which prices the cheapest points in parallel and then collapses those that do not touch.
/// So the result is the same on any number of threads.
class Simplifier {
 public:
  /// `mesh` must outlive it. `is_protected` says which of its vertices lose detail last, or is empty.
  Simplifier(const WeldedMesh& mesh, const std::vector<bool>& is_protected, ForEach for_each);

  /// Each instance counts.
  size_t drawn_triangles() const { return drawn_triangles_; }
  /// Gets as near as it can without tearing a join or folding a face over, and never to nothing.
  void reduce_to(size_t triangles);
  /// With `fits_points`, each has moved to where it best keeps the shape of all those that it has taken in.
  Reduction result(bool fits_points) const;

  /// The triangles that reach into those places lose detail later, and their points do not move.
  void favour(const std::vector<Sphere>& spots);
  /// Whether what is protected is still held far above the rest, and lets it give way a step.
  bool can_ease_protection() const;
  void ease_protection();

 private:
  static constexpr uint32_t none = ~0U;

  struct Point {
    Collapse collapse{.cost = 0};  ///< Only an estimate while it `is_stale`.
    float importance = 1;
    uint32_t first_corner = none;
    uint32_t last_corner = none;
    bool is_stale = true;
    bool is_locked = false;
    bool is_protected = false;
    bool is_favoured = false;
  };

  /// Lists the corners at a point, and forgets those of triangles that are gone. It stops once it has over `most`.
  void gather(uint32_t point, size_t most, std::vector<uint32_t>& corners);
  /// Calls `work` with the fan of each of those points, but for any that has too many triangles.
  template <class Work>
  void for_each_fan(const std::vector<uint32_t>& points, const Work& work);
  bool run_pass(size_t triangles);
  void collapse(uint32_t point);
  void mark_stale(uint32_t point);
  void hold_back_folds(Reduction& reduction) const;

  const WeldedMesh* mesh_;
  ForEach for_each_;
  std::vector<Wedge> corners_;
  std::vector<uint32_t> next_corners_;  ///< Of the same point.
  std::vector<uint8_t> is_gone_;        ///< For each triangle.
  std::vector<Point> points_;
  std::vector<Quadric> quadrics_;
  std::vector<Contrast> contrasts_;
  std::vector<uint32_t> movable_points_;
  size_t drawn_triangles_ = 0;
  float protection_ = 1;  ///< The factor in the importance of protected points.

  // Kept only for their memory.
  std::vector<uint32_t> hub_corners_;
  std::vector<std::pair<Wedge, Wedge>> bridges_;
};

}  // namespace bakewell
