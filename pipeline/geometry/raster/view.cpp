#include "geometry/raster/view.h"

#include <cassert>

namespace bakewell {

View::View(const glm::vec3& from, const glm::vec3& looking, const glm::vec3& up_hint, float zoom, bool with_perspective,
           int width_pixels, int height_pixels)
    : eye(from), pixels_a_metre(zoom), has_perspective(with_perspective), width(width_pixels), height(height_pixels) {
  axes[2] = -glm::normalize(looking);
  axes[0] = glm::normalize(glm::cross(up_hint, axes[2]));
  axes[1] = glm::cross(axes[2], axes[0]);
}

View View::around(const glm::dvec3& centre, const glm::dvec3& toward_eye, const glm::dvec3& up_hint, double span_m,
                  int side_pixels) {
  const auto zoom = static_cast<float>(span_m > 0 ? side_pixels / span_m : 1);
  return {centre, -toward_eye, up_hint, zoom, false, side_pixels, side_pixels};
}

glm::vec3 View::place_at(int x, int y, float nearness) const {
  assert(!has_perspective);
  const glm::vec2 from_middle = (glm::vec2(x, y) + 0.5F - glm::vec2(width, height) / 2.0F) / pixels_a_metre;
  return eye + axes * glm::vec3(from_middle.x, -from_middle.y, nearness);
}

}  // namespace bakewell
