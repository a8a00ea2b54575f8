#include "geometry/raster/materials.h"

#include <algorithm>
#include <cmath>
#include "core/geometry.h"

namespace bakewell {
namespace {

constexpr std::array<uint8_t, 4> solid_white{255, 255, 255, 255};

int texel_at(float coordinate, int size) {
  const float share = coordinate - std::floor(coordinate);
  return share > 0 ? std::min(static_cast<int>(share * static_cast<float>(size)), size - 1) : 0;
}

glm::vec2 transformed_uv(const SurfaceMaterial& surface, double u, double v) {
  const auto& rows = surface.uv_transform;
  return {rows[0] * u + rows[1] * v + rows[2], rows[3] * u + rows[4] * v + rows[5]};
}

}  // namespace

std::array<uint8_t, 4> Thumbnail::at(const glm::vec2& uv) const {
  if (values.empty()) return solid_white;
  const uint8_t* pixel = &values[4 * (texel_at(uv.y, height()) * width + texel_at(uv.x, width))];
  return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

glm::vec2 SurfaceMaterial::uv_of(const Part& part, size_t vertex) const {
  return transformed_uv(*this, part.uv_sets[uv_set][2 * vertex], part.uv_sets[uv_set][2 * vertex + 1]);
}

glm::vec2 SurfaceMaterial::wrapped(glm::vec2 uv) const {
  constexpr float last_texel = 0.99999F;
  for (int axis = 0; axis < 2; ++axis) {
    if (wraps[axis] == Wrap::mirror) uv[axis] = std::abs(uv[axis] - 2 * std::round(uv[axis] / 2));
    if (wraps[axis] != Wrap::repeat) uv[axis] = std::clamp(uv[axis], 0.0F, last_texel);
  }
  return uv;
}

// To about a 255th. It is a fit of square roots, as those are exact on every machine and a power is not.
glm::vec3 srgb_of(const glm::vec3& light) {
  const auto encoded = [](float value) {
    if (!(value > 0.0031308F)) return std::max(0.0F, 12.92F * value);
    if (value >= 1) return 1.0F;
    const float second = std::sqrt(value);
    return 1 + 0.8084F * (second - 1) + 0.3188F * (std::sqrt(second) - 1) - 0.0459F * (value - 1);
  };
  return {encoded(light.x), encoded(light.y), encoded(light.z)};
}

const SurfaceMaterial& Materials::surface_of(const Part& part) const {
  static const SurfaceMaterial plain;
  return part.material >= 0 && part.material < count_of(surfaces) ? surfaces[part.material] : plain;
}

const Thumbnail* Materials::colour_map_of(const Part& part) const {
  const SurfaceMaterial& surface = surface_of(part);
  if (surface.image < 0 || surface.image >= count_of(images) || surface.uv_set >= part.uv_sets.size()) return nullptr;
  return images[surface.image].values.empty() ? nullptr : &images[surface.image];
}

std::array<uint8_t, 4> Materials::texel(const Part& part, size_t first, const glm::vec3& weights) const {
  const Thumbnail* map = colour_map_of(part);
  if (map == nullptr) return solid_white;
  const SurfaceMaterial& surface = surface_of(part);
  const auto uv_at = [&](size_t corner) {
    const float* uv = &part.uv_sets[surface.uv_set][2 * part.indices[first + corner]];
    return glm::vec2(uv[0], uv[1]);
  };
  // From one corner, so that a face whose UVs are all one point has exactly that point.
  const glm::vec2 uv = uv_at(0) + (uv_at(1) - uv_at(0)) * weights.y + (uv_at(2) - uv_at(0)) * weights.z;
  return map->at(surface.wrapped(transformed_uv(surface, uv.x, uv.y)));
}

glm::vec3 Materials::colour_at(const Part& part, size_t first, const glm::vec3& weights) const {
  const auto& factor = surface_of(part).colour;
  glm::vec3 tint(factor[0], factor[1], factor[2]);
  if (!part.colours.empty()) tint *= interpolated(part.colours, 4, part, first, weights);
  const auto mapped = texel(part, first, weights);
  return glm::vec3(mapped[0], mapped[1], mapped[2]) * srgb_of(tint);
}

}  // namespace bakewell
