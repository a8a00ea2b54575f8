#pragma once

#include "geometry/meshes/transforms.h"

namespace bakewell {

/// A camera, and the pixels of its picture.
struct View {
  /// `zoom` is pixels for each metre, at a distance of one metre if it has perspective.
  View(const glm::vec3& from, const glm::vec3& looking, const glm::vec3& up_hint, float zoom, bool with_perspective,
       int width_pixels, int height_pixels);
  /// A square picture with no perspective, which is `span_m` across, of `centre` from the side `toward_eye`.
  static View around(const glm::dvec3& centre, const glm::dvec3& toward_eye, const glm::dvec3& up_hint, double span_m,
                     int side_pixels);

  glm::vec3 ahead() const { return -axes[2]; }
  /// Metres to the right, up and toward the viewer.
  glm::vec3 seen(const glm::vec3& point) const { return (point - eye) * axes; }
  /// Of a point that is `seen`: pixels to the right and down, and then a nearness that is linear across a face.
  glm::vec3 project(const glm::vec3& point) const {
    const float nearness = has_perspective ? -1 / point.z : point.z;
    const float scale = has_perspective ? pixels_a_metre * nearness : pixels_a_metre;
    return {0.5F * static_cast<float>(width) + point.x * scale, 0.5F * static_cast<float>(height) - point.y * scale,
            nearness};
  }
  /// The point that a pixel shows at that nearness. The view must have no perspective.
  glm::vec3 place_at(int x, int y, float nearness) const;

  glm::vec3 eye;
  glm::mat3 axes;  ///< Right, up and toward the viewer.
  float pixels_a_metre;
  bool has_perspective;
  int width;
  int height;
};

}  // namespace bakewell
