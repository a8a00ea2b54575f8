#pragma once

#include <limits>
#include <vector>

#include "geometry/levels/raster.h"
#include "report/preview.h"

namespace bakewell {

/// A preview's parts, once for each instance, in glTF's axes about the middle of its area.
struct StagedScene {
  struct Item {
    const Part* part = nullptr;
    glm::mat4 matrix;
  };

  explicit StagedScene(const Preview& preview);

  std::vector<Item> items;
  Looks looks;
  float lowest_y = std::numeric_limits<float>::max();
  float highest_y = std::numeric_limits<float>::lowest();
};

struct Camera {
  /// `zoom` is pixels for each metre, at a distance of one metre if it has perspective.
  Camera(const glm::vec3& from, const glm::vec3& looking, const glm::vec3& up_hint, float zoom, bool with_perspective,
         int width_pixels, int height_pixels);

  /// Metres to the right, up and ahead.
  glm::vec3 seen(const glm::vec3& point) const { return (point - eye) * axes; }
  /// Of a point that is `seen`: pixels to the right and down, and then a nearness that is linear across a face.
  glm::vec3 project(const glm::vec3& point) const;

  glm::vec3 eye;
  glm::mat3 axes;
  float pixels_a_metre;
  bool has_perspective;
  int width;
  int height;
};

/// What one pixel shows.
struct SceneFragment {
  float nearness = std::numeric_limits<float>::lowest();
  int item = -1;
  uint32_t first = 0;  ///< The index at which its triangle starts.
  std::array<float, 3> weights{};
};

/// Row by row. Both sides of a face are drawn, and cut-outs are seen through.
std::vector<SceneFragment> rasterise(const StagedScene& scene, const Camera& camera);

}  // namespace bakewell
