#pragma once

#include <optional>
#include <vector>

#include "geometry/meshes/bvh.h"

namespace bakewell {

/// Cloth nearer than this lies on the skin or in it, and nobody could say which is outside.
inline constexpr float least_gap_m = 0.0005F;
inline constexpr float least_depth_that_shows_m = 0.003F;
/// The cosine under which a surface is met too slantwise to be the one in question.
inline constexpr float least_facing = 0.3F;

/// With their corners anticlockwise as seen from the front, even where a node mirrors them.
std::vector<Triangle> front_faces_of(const Shape& shape);

/// Spots that are spread evenly over a body. What is asked of each is kept, so many outfits can share the work, but
/// only one thread may use it.
class SampledSkin {
 public:
  struct Spot {
    glm::vec3 place;
    glm::vec3 normal;
    size_t triangle = 0;
  };

  /// `levels` are the body's, all in one pose.
  SampledSkin(std::vector<Shape> levels, size_t spot_count);

  const std::vector<Spot>& spots() const { return spots_; }
  double area_a_spot_m2() const { return area_a_spot_m2_; }
  double area_m2() const { return area_a_spot_m2_ * static_cast<double>(spots_.size()); }
  /// How far from the skin cloth may be, and still be said to cover it.
  float reach_m() const { return reach_m_; }
  int level_count() const { return count_of(levels_); }
  const Shape& finest() const { return levels_.front(); }
  const Bvh& tree(int level);

  /// In an armpit, or inside the head, more of the body lies over it.
  bool is_hidden(size_t spot);
  /// To the far side of its limb, or a few times the reach if that is less.
  float thickness_m(size_t spot);
  /// Where a level's skin is, along the spot's normal. Nothing if that level has none there.
  std::optional<float> height_m(size_t spot, int level);

 private:
  std::vector<Shape> levels_;
  std::vector<std::optional<Bvh>> trees_;
  std::vector<Spot> spots_;
  double area_a_spot_m2_ = 0;
  float reach_m_ = 0;
  // Each is empty until it is first asked for.
  std::vector<std::optional<bool>> is_hidden_;
  std::vector<std::optional<float>> thicknesses_m_;
  std::vector<std::vector<std::optional<float>>> heights_m_;  ///< By level. Infinite where there is no skin.
};

}  // namespace bakewell
