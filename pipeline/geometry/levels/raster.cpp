#include "geometry/levels/raster.h"

namespace bakewell {

View::View(const glm::dvec3& toward_eye, const glm::dvec3& up_hint, const glm::dvec3& look_at, double span,
           int side_pixels)
    : centre(look_at), side(side_pixels) {
  axes[2] = glm::normalize(toward_eye);
  axes[0] = glm::normalize(glm::cross(up_hint, axes[2]));
  axes[1] = glm::cross(axes[2], axes[0]);
  const double scale = span > 0 ? side / span : 1;
  to_pixels = glm::transpose(glm::dmat3(axes[0] * scale, -axes[1] * scale, axes[2] * scale));
}

std::vector<glm::vec3> View::project(const Floats& positions) const {
  std::vector<glm::vec3> points(positions.size() / 3);
  for (size_t i = 0; i < points.size(); ++i)
    points[i] = project(glm::vec3(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]));
  return points;
}

std::array<float, 3> weights_at(const Triangle& corners, int x, int y) {
  const glm::vec2 pixel(static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F);
  std::array<float, 3> weights{};
  float total = 0;
  for (size_t k = 0; k < 3; ++k) {
    const glm::vec2 a = glm::vec2(corners[(k + 1) % 3]) - pixel;
    const glm::vec2 b = glm::vec2(corners[(k + 2) % 3]) - pixel;
    total += weights[k] = a.x * b.y - a.y * b.x;
  }
  for (float& weight : weights) weight = total != 0 ? weight / total : 1.0F / 3;
  return weights;
}

std::vector<Fragment> render(const Shape& shape, const View& view, const Looks& looks) {
  std::vector<Fragment> pixels(static_cast<size_t>(view.side) * static_cast<size_t>(view.side));
  for (const PlacedPart& placed : shape) {
    const Part& part = *placed.part;
    const bool is_cut = looks.cuts(part);
    for_each_run_of(placed, view, [&](size_t first, const Triangle& corners, int y, int first_x, int end_x) {
      for (int x = first_x; x < end_x; ++x) {
        Fragment& pixel = pixels[y * view.side + x];
        const std::array<float, 3> weights = weights_at(corners, x, y);
        const float nearness = weights[0] * corners[0].z + weights[1] * corners[1].z + weights[2] * corners[2].z;
        const bool is_in_front = pixel.placed == nullptr || nearness > pixel.nearness;
        if (is_in_front && (!is_cut || looks.shows(part, first, weights))) pixel = {&placed, first, weights, nearness};
      }
    });
  }
  return pixels;
}

}  // namespace bakewell
