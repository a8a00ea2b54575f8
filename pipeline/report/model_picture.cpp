#include "report/model_picture.h"

#include <algorithm>
#include <cmath>
#include "formats/png_writer.h"
#include "geometry/raster/scanlines.h"

namespace bakewell {
namespace {

// Few shades pack small.
constexpr float shade_step = 6;
constexpr float mark_depth_pixels = 3;

double span_to_frame(const Bounds& bounds, const glm::dvec3& toward_eye) {
  const glm::dmat3 axes = View::around({}, toward_eye, {0, 1, 0}, 1, 1).axes;
  const glm::dvec3 sides = bounds.high - bounds.low;
  return 1.03 * std::max(glm::dot(glm::abs(axes[0]), sides), glm::dot(glm::abs(axes[1]), sides));
}

View view_of(const Bounds& bounds, int side_pixels, bool from_behind) {
  const glm::dvec3 toward_eye = from_behind ? glm::dvec3(-0.45, 0.25, -0.85) : glm::dvec3(0.45, 0.25, 0.85);
  return View::around(bounds.centre(), toward_eye, {0, 1, 0}, span_to_frame(bounds, toward_eye), side_pixels);
}

}  // namespace

ModelPicture::ModelPicture(const Bounds& bounds, int side_pixels, bool from_behind)
    : view_(view_of(bounds, side_pixels, from_behind)),
      nearness_(static_cast<size_t>(side_pixels) * static_cast<size_t>(side_pixels), Rasteriser::nothing),
      pixels_(4 * nearness_.size()) {}

void ModelPicture::draw(const Shape& shape, const Materials& materials) {
  Rasteriser drawn(view_, materials, BackFaces::as_in_a_game);
  drawn.draw(shape);
  shade(shape, drawn, [&](const Fragment& fragment) {
    return materials.colour_at(*shape[fragment.item].part, fragment.first, fragment.weights());
  });
}

void ModelPicture::draw(const Shape& shape, const Colour& colour) {
  const Materials plain;
  Rasteriser drawn(view_, plain, BackFaces::drawn);
  drawn.draw(shape);
  shade(shape, drawn, [&](const Fragment& /*fragment*/) { return glm::vec3(colour[0], colour[1], colour[2]); });
}

void ModelPicture::shade(const Shape& shape, const Rasteriser& drawn,
                         const std::function<glm::vec3(const Fragment&)>& colour_of) {
  const glm::vec3 to_light = view_.axes * glm::vec3(-0.4F, 0.5F, 0.77F);
  for (size_t pixel = 0; pixel < nearness_.size(); ++pixel) {
    const Fragment* fragment = drawn.at(pixel);
    if (fragment == nullptr || drawn.nearness()[pixel] < nearness_[pixel]) continue;
    nearness_[pixel] = drawn.nearness()[pixel];
    // Never at full strength, so that white shows on a white page.
    const float light = 0.35F + 0.55F * std::clamp(glm::dot(normal_at(shape, *fragment), to_light), 0.0F, 1.0F);
    const glm::vec3 colour = glm::round(colour_of(*fragment) * light / shade_step) * shade_step;
    for (int k = 0; k < 3; ++k) pixels_[4 * pixel + k] = static_cast<uint8_t>(colour[k]);
    pixels_[4 * pixel + 3] = 255;
  }
}

void ModelPicture::mark(const glm::vec3& place) {
  constexpr std::array<uint8_t, 4> red{230, 20, 20, 255};
  const glm::vec3 seen = view_.project(view_.seen(place));
  const float nearness = seen.z + mark_depth_pixels / view_.pixels_a_metre;
  for (int y = pixel_from(seen.y - 1, view_.height); y < pixel_from(seen.y + 1, view_.height); ++y) {
    for (int x = pixel_from(seen.x - 1, view_.width); x < pixel_from(seen.x + 1, view_.width); ++x) {
      const int pixel = y * view_.width + x;
      if (nearness >= nearness_[pixel]) std::copy(red.begin(), red.end(), &pixels_[4 * pixel]);
    }
  }
}

std::string ModelPicture::png() const { return write_rgba_png(pixels_, view_.width); }

}  // namespace bakewell
