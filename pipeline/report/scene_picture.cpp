#include "report/scene_picture.h"

#include <algorithm>
#include <cmath>

#include "engine/task_graph.h"
#include "formats/png_writer.h"
#include "report/staged_scene.h"

namespace bakewell {
namespace {

constexpr int samples_a_side = 2;
constexpr float display_gamma = 2.2F;
constexpr float view_width_a_metre = 1.4F;
// From a driver's seat, shadows are drawn this far each way round a point ahead.
constexpr float shadow_reach_m = 110;
constexpr int sketch_shade_step = 12;

const glm::vec3 to_sun = glm::normalize(glm::vec3(-0.5F, 0.72F, 0.48F));
const glm::vec3 sunlight(1.0F, 0.95F, 0.85F);
const glm::vec3 skylight(0.42F, 0.47F, 0.56F);
const glm::vec3 horizon(0.68F, 0.76F, 0.84F);
const glm::vec3 zenith(0.2F, 0.38F, 0.75F);
const glm::vec3 skyward(0, 1, 0);

View camera_for(const Preview& preview, const StagedScene& scene, const PictureOptions& options) {
  const int width = options.width * samples_a_side;
  const int height = options.height * samples_a_side;
  if (!options.viewpoint) {
    const auto zoom = static_cast<float>(std::max(width, height) / (preview.area.high.x - preview.area.low.x));
    return {{0, scene.highest_y, 0}, -skyward, {0, 0, -1}, zoom, false, width, height};
  }
  const auto staged = [&](Vec3 point) {
    const Vec2 place = point.xy() - preview.area.centre();
    return glm::vec3(place.x, point.z, place.y);
  };
  const glm::vec3 eye = staged(options.viewpoint->eye);
  const float zoom = static_cast<float>(width) / view_width_a_metre;
  return {eye, staged(options.viewpoint->target) - eye, skyward, zoom, true, width, height};
}

View sun_for(const StagedScene& scene, const View& camera, float radius_m) {
  const int side = std::max(camera.width, camera.height);
  const float relief_m = scene.highest_y - scene.lowest_y;
  const float reach_m = camera.has_perspective ? shadow_reach_m : 1.45F * radius_m + relief_m / 2;
  const glm::vec3 middle = camera.has_perspective ? camera.eye + camera.ahead() * (0.8F * shadow_reach_m)
                                                  : glm::vec3(0, scene.lowest_y + relief_m / 2, 0);
  return {middle, -to_sun, skyward, static_cast<float>(side) / (2 * reach_m), false, side, side};
}

class Painter {
 public:
  Painter(const Preview& preview, const PictureOptions& options)
      : scene_(preview),
        is_sketch_(options.is_sketch),
        radius_m_(static_cast<float>(preview.area.high.x - preview.area.low.x) / 2),
        camera_(camera_for(preview, scene_, options)),
        sun_(sun_for(scene_, camera_, radius_m_)),
        sun_nearness_(scene_.drawn_from(sun_).nearness()),
        drawn_(scene_.drawn_from(camera_)) {
    for (size_t i = 0; i < linear_.size(); ++i) linear_[i] = std::pow(static_cast<float>(i) / 255, display_gamma);
  }

  /// In linear light.
  glm::vec3 colour_at(int x, int y) const {
    const Fragment* shown = drawn_.at(static_cast<size_t>(y) * camera_.width + x);
    if (shown == nullptr) return sky_at(y);
    const Fragment& fragment = *shown;
    const auto& [part, matrix] = scene_.items[fragment.item];
    Triangle corners;
    glm::vec3 place(0);
    glm::vec3 normal(0);
    for (int k = 0; k < 3; ++k) {
      const uint32_t vertex = part->indices[fragment.first + k];
      corners[k] = matrix * glm::vec4(vector_at(part->positions, vertex), 1);
      place += corners[k] * fragment.weights()[k];
      normal += glm::mat3(matrix) * glm::vec3(vector_at(part->normals, vertex)) * fragment.weights()[k];
    }
    const glm::vec3 sight = camera_.has_perspective ? place - camera_.eye : camera_.ahead();
    normal = glm::length(normal) > 0 ? glm::normalize(normal) : skyward;
    if (glm::dot(normal_of(corners), sight) > 0) normal = -normal;
    const glm::vec3 light = skylight * (0.78F + 0.22F * normal.y) +
                            sunlight * (std::max(0.0F, glm::dot(normal, to_sun)) * sunlit_share(place, normal));
    // The haze hides the edge of the area.
    const float haze = camera_.has_perspective ? std::min(1.0F, std::pow(glm::length(sight) / radius_m_, 3.0F)) : 0;
    return glm::mix(surface_colour(*part, fragment) * light, horizon, haze);
  }

 private:
  glm::vec3 sky_at(int y) const {
    if (!camera_.has_perspective) return horizon;
    const int above_middle = camera_.height / 2 - y;
    const float rise = camera_.ahead().y + static_cast<float>(above_middle) / camera_.pixels_a_metre;
    return glm::mix(horizon, zenith, std::clamp(2 * rise - 0.06F, 0.0F, 1.0F));
  }

  glm::vec3 surface_colour(const Part& part, const Fragment& fragment) const {
    const std::array<double, 4>& factor = scene_.materials.surface_of(part).colour;
    glm::vec3 colour(factor[0], factor[1], factor[2]);
    if (!part.colours.empty()) colour *= glm::vec3(vector_at(part.colours, part.indices[fragment.first], 4));
    if (is_sketch_) return colour;
    const std::array<uint8_t, 4> texel = scene_.materials.texel(part, fragment.first, fragment.weights());
    return colour * glm::vec3(linear_[texel[0]], linear_[texel[1]], linear_[texel[2]]);
  }

  float sunlit_share(const glm::vec3& place, const glm::vec3& normal) const {
    // A little off the surface, or it would shade itself.
    const glm::vec3 shown = sun_.project(sun_.seen(place + normal * (2.5F / sun_.pixels_a_metre)));
    if (std::min(shown.x, shown.y) < 1 || !(std::max(shown.x, shown.y) < static_cast<float>(sun_.width - 1))) return 1;
    const glm::vec2 first = glm::floor(glm::vec2(shown) - 0.5F);
    const glm::vec2 share = glm::vec2(shown) - 0.5F - first;
    const auto lit = [&](int right, int down) {
      const size_t pixel = (static_cast<size_t>(first.y) + down) * sun_.width + static_cast<size_t>(first.x) + right;
      return shown.z >= sun_nearness_[pixel] ? 1.0F : 0.0F;
    };
    return glm::mix(glm::mix(lit(0, 0), lit(1, 0), share.x), glm::mix(lit(0, 1), lit(1, 1), share.x), share.y);
  }

  StagedScene scene_;
  bool is_sketch_;
  float radius_m_;
  View camera_;
  View sun_;
  std::vector<float> sun_nearness_;
  Rasteriser drawn_;
  std::array<float, 256> linear_{};
};

}  // namespace

std::string draw_scene(const Preview& preview, const PictureOptions& options) {
  const Painter painter(preview, options);
  const int step = options.is_sketch ? sketch_shade_step : 1;
  std::vector<uint8_t> pixels(4 * static_cast<size_t>(options.width) * static_cast<size_t>(options.height), 255);
  in_parallel(static_cast<size_t>(options.height), [&](size_t row) {
    for (int x = 0; x < options.width; ++x) {
      glm::vec3 sum(0);
      for (int k = 0; k < samples_a_side * samples_a_side; ++k)
        sum += painter.colour_at(x * samples_a_side + k % samples_a_side,
                                 static_cast<int>(row) * samples_a_side + k / samples_a_side);
      for (int channel = 0; channel < 3; ++channel) {
        const float light = std::clamp(sum[channel] / (samples_a_side * samples_a_side), 0.0F, 1.0F);
        const auto value = static_cast<int>(255 * std::pow(light, 1 / display_gamma));
        pixels[4 * (row * options.width + x) + channel] = static_cast<uint8_t>(value / step * step);
      }
    }
  });
  return write_rgba_png(pixels, options.width);
}

}  // namespace bakewell
