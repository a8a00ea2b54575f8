#include "report/model_picture.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include "core/encoding.h"
#include "formats/png_writer.h"

namespace bakewell {
namespace {

// Few shades pack small.
constexpr float picture_shades = 24;
constexpr float mark_depth_pixels = 3;

double span_to_frame(const Bounds& bounds, const glm::dvec3& toward_eye) {
  const glm::dmat3 axes = View(toward_eye, {0, 1, 0}, {}, 1, 1).axes;
  const glm::dvec3 sides = bounds.high - bounds.low;
  return 1.03 * std::max(glm::dot(glm::abs(axes[0]), sides), glm::dot(glm::abs(axes[1]), sides));
}

View view_of(const Bounds& bounds, int side_pixels, bool from_behind) {
  const glm::dvec3 toward_eye = from_behind ? glm::dvec3(-0.45, 0.25, -0.85) : glm::dvec3(0.45, 0.25, 0.85);
  return {toward_eye, {0, 1, 0}, bounds.centre(), span_to_frame(bounds, toward_eye), side_pixels};
}

}  // namespace

ModelPicture::ModelPicture(const Bounds& bounds, int side_pixels, bool from_behind)
    : view_(view_of(bounds, side_pixels, from_behind)),
      nearness_(static_cast<size_t>(side_pixels) * static_cast<size_t>(side_pixels),
                std::numeric_limits<float>::lowest()),
      pixels_(4 * nearness_.size()) {}

void ModelPicture::draw(const Shape& shape, const Colour& colour) {
  const glm::vec3 to_light(view_.axes * glm::dvec3(-0.4, 0.5, 0.77));
  const std::vector<Fragment> fragments = render(shape, view_);
  for (size_t pixel = 0; pixel < fragments.size(); ++pixel) {
    const auto& [placed, first, weights, nearness] = fragments[pixel];
    if (placed == nullptr || nearness < nearness_[pixel]) continue;
    nearness_[pixel] = nearness;
    const glm::vec3 normal = normal_of({placed->corner(first), placed->corner(first + 1), placed->corner(first + 2)});
    const float light =
        glm::length(normal) > 0 ? std::min(std::abs(glm::dot(glm::normalize(normal), to_light)), 1.0F) : 0;
    const float shade = 0.25F + 0.75F * std::round(light * picture_shades) / picture_shades;
    for (size_t k = 0; k < colour.size(); ++k)
      pixels_[4 * pixel + k] = static_cast<uint8_t>(shade * static_cast<float>(colour[k]));
    pixels_[4 * pixel + 3] = 255;
  }
}

void ModelPicture::mark(const glm::vec3& place) {
  constexpr std::array<uint8_t, 4> red{230, 20, 20, 255};
  const glm::vec3 seen = view_.project(place);
  for (int y = pixel_from(seen.y - 1, view_.side); y < pixel_from(seen.y + 1, view_.side); ++y) {
    for (int x = pixel_from(seen.x - 1, view_.side); x < pixel_from(seen.x + 1, view_.side); ++x) {
      const int pixel = y * view_.side + x;
      if (seen.z + mark_depth_pixels >= nearness_[pixel]) std::copy(red.begin(), red.end(), &pixels_[4 * pixel]);
    }
  }
}

std::string ModelPicture::uri() const {
  return "data:image/png;base64," + to_base64(write_rgba_png(pixels_, view_.side));
}

}  // namespace bakewell
