#include "geometry/levels/looks.h"

#include <algorithm>
#include <cmath>
#include "core/geometry.h"

namespace bakewell {
namespace {

constexpr std::array<uint8_t, 4> solid_white{255, 255, 255, 255};

size_t wrapped(double coordinate, size_t size) {
  const double share = coordinate - std::floor(coordinate);
  return share > 0 ? std::min(static_cast<size_t>(share * static_cast<double>(size)), size - 1) : 0;
}

}  // namespace

std::array<uint8_t, 4> Thumbnail::at(double u, double v) const {
  if (values.empty()) return solid_white;
  const size_t height = values.size() / channels / width;
  const uint8_t* pixel = &values[(wrapped(v, height) * width + wrapped(u, width)) * channels];
  if (channels == 1) return {255, 255, 255, *pixel};
  return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

const SurfaceLook& Looks::surface_of(const Part& part) const {
  static const SurfaceLook plain;
  return part.material >= 0 && part.material < count_of(surfaces) ? surfaces[part.material] : plain;
}

bool Looks::cuts(const Part& part) const {
  const SurfaceLook& surface = surface_of(part);
  return surface.cutoff > 0 && surface.image >= 0 && surface.image < count_of(images) &&
         !images[surface.image].values.empty();
}

std::array<uint8_t, 4> Looks::texel(const Part& part, size_t first, const std::array<float, 3>& weights) const {
  const SurfaceLook& surface = surface_of(part);
  if (surface.image < 0 || surface.image >= count_of(images) || surface.uv_set >= part.uv_sets.size())
    return solid_white;
  const Floats& uvs = part.uv_sets[surface.uv_set];
  double u = 0;
  double v = 0;
  for (size_t k = 0; k < 3; ++k) {
    u += weights[k] * uvs[2 * part.indices[first + k]];
    v += weights[k] * uvs[2 * part.indices[first + k] + 1];
  }
  const auto& rows = surface.uv_transform;
  return images[surface.image].at(rows[0] * u + rows[1] * v + rows[2], rows[3] * u + rows[4] * v + rows[5]);
}

}  // namespace bakewell
