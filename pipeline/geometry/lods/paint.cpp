#include "geometry/lods/paint.h"

#include <algorithm>
#include <cmath>

namespace bakewell {
namespace {

constexpr float most_samples_a_triangle = 24;
constexpr float texels_a_sample = 4;
// A map that is not at hand, or is not drawn, counts as a pattern of this strength, and this share of the model across.
constexpr float unseen_variance = 0.05F;
constexpr float unseen_pattern_size = 0.03F;

using UvTriangle = std::array<glm::vec2, 3>;

/// Reads one triangle's texels, and none beyond its bounds, where a palette has other colours.
class TexelReader {
 public:
  TexelReader(const Thumbnail& map, const SurfaceMaterial& surface, const UvTriangle& uvs, const glm::vec3& tint)
      : map_(map),
        surface_(surface),
        uvs_(uvs),
        tint_(tint),
        texel_(1.0F / glm::vec2(map.width, map.height())),
        low_(glm::min(glm::min(uvs[0], uvs[1]), uvs[2])),
        high_(glm::max(glm::max(uvs[0], uvs[1]), uvs[2])) {}

  /// Just inside the triangle, as an island's corners often lie on the edge of its colour.
  glm::vec3 colour_near(size_t corner) const {
    const glm::vec2 inward = (uvs_[0] + uvs_[1] + uvs_[2]) / 3.0F - uvs_[corner];
    return colour_at(uvs_[corner] + glm::clamp(inward, -2.0F * texel_, 2.0F * texel_));
  }

  /// For an area of 1.
  Contrast contrast() const {
    const glm::vec2 texels = (high_ - low_) / texel_;
    const float wanted = std::max({texels.x * texels.y / 2, texels.x, texels.y}) / texels_a_sample;
    const int count = 1 + static_cast<int>(std::min(most_samples_a_triangle, wanted));
    Contrast sum;
    for (int number = 0; number < count; ++number) {
      const glm::vec2 along = even_weights(static_cast<size_t>(number));
      const glm::vec2 uv = uvs_[0] + (uvs_[1] - uvs_[0]) * along.x + (uvs_[2] - uvs_[0]) * along.y;
      const glm::vec3 colour = colour_at(uv);
      sum.add({1, {squared_slope(uv, 0), squared_slope(uv, 1)}, colour, squared_colour_gap(colour)},
              1 / static_cast<float>(count));
    }
    return sum;
  }

 private:
  glm::vec3 colour_at(const glm::vec2& uv) const {
    const auto texel = map_.at(surface_.wrapped(uv));
    return glm::vec3(texel[0], texel[1], texel[2]) * tint_ / colour_tolerance;
  }

  float squared_slope(const glm::vec2& uv, int axis) const {
    glm::vec2 before = uv;
    glm::vec2 after = uv;
    before[axis] = std::max(low_[axis], uv[axis] - texel_[axis]);
    after[axis] = std::min(high_[axis], uv[axis] + texel_[axis]);
    const float span = after[axis] - before[axis];
    if (!(span > 1e-3F * texel_[axis])) return 0;
    // A span of less than a texel seldom meets a change, and then meets the whole of it.
    return squared_colour_gap(colour_at(after) - colour_at(before)) / (span * std::max(span, texel_[axis]));
  }

  const Thumbnail& map_;
  const SurfaceMaterial& surface_;
  UvTriangle uvs_;
  glm::vec3 tint_;
  glm::vec2 texel_;
  glm::vec2 low_;
  glm::vec2 high_;
};

/// For an area of 1. `edges` are the lengths of the triangle's sides, squared and added up.
void add_unseen_pattern(const UvTriangle& uvs, float edges, Contrast& contrast) {
  float uv_edges = 0;
  for (size_t k = 0; k < 3; ++k) uv_edges += glm::dot(uvs[k] - uvs[(k + 1) % 3], uvs[k] - uvs[(k + 1) % 3]);
  if (!(uv_edges > 1e-12F)) return;
  contrast.squared_slopes += 2 * unseen_variance * edges / (uv_edges * unseen_pattern_size * unseen_pattern_size);
  contrast.squared_colour += unseen_variance;
}

}  // namespace

void Contrast::add(const Contrast& other, float share) {
  area += other.area * share;
  squared_slopes += other.squared_slopes * share;
  colour += other.colour * share;
  squared_colour += other.squared_colour * share;
}

void sample_paint(const PlacedPart& placed, const Materials& materials, float unit_m, std::vector<VertexPaint>& paints,
                  std::vector<Contrast>& contrasts) {
  const Part& part = *placed.part;
  const SurfaceMaterial& surface = materials.surface_of(part);
  const bool has_uvs = surface.uv_set < part.uv_sets.size();
  const glm::vec3 factor(surface.colour[0], surface.colour[1], surface.colour[2]);
  const glm::vec3 plain = srgb_of(factor);
  const auto tint_of = [&](size_t vertex) {
    return part.colours.empty() ? plain : srgb_of(factor * point_at(part.colours, vertex, 4));
  };
  const size_t base = paints.size();
  for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
    const glm::vec3 tint = tint_of(vertex) * (255 / colour_tolerance);
    const float alpha = part.colours.empty() ? 0 : part.colours[4 * vertex + 3] * (255 / colour_tolerance);
    paints.push_back({tint, tint, has_uvs ? surface.uv_of(part, vertex) : glm::vec2(), alpha});
  }
  contrasts.resize(paints.size());

  const Thumbnail* map = materials.colour_map_of(part);
  for (size_t first = 0; first < part.indices.size() && has_uvs; first += 3) {
    const uint32_t* vertices = &part.indices[first];
    const UvTriangle uvs{paints[base + vertices[0]].uv, paints[base + vertices[1]].uv, paints[base + vertices[2]].uv};
    const glm::vec3 second = (placed.corner(first + 1) - placed.corner(first)) / unit_m;
    const glm::vec3 third = (placed.corner(first + 2) - placed.corner(first)) / unit_m;
    Contrast contrast{.area = 1};
    if (map != nullptr) contrast = TexelReader(*map, surface, uvs, tint_of(vertices[0])).contrast();
    if (map == nullptr || surface.has_other_maps)
      add_unseen_pattern(
          uvs, glm::dot(second, second) + glm::dot(third, third) + glm::dot(third - second, third - second), contrast);
    const float area = glm::length(glm::cross(second, third)) / 2;
    for (size_t k = 0; k < 3; ++k) {
      contrasts[base + vertices[k]].add(contrast, area);
      if (map != nullptr)
        paints[base + vertices[k]].colour = TexelReader(*map, surface, uvs, tint_of(vertices[k])).colour_near(k);
    }
  }
}

}  // namespace bakewell
