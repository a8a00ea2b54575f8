#include "geometry/raster/rasteriser.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include "geometry/raster/scanlines.h"

namespace bakewell {
namespace {

constexpr float near_plane_m = 0.3F;
constexpr int most_pixels_tried = 16;
// In weights. It keeps rounding from leaving a gap between two triangles.
constexpr float edge_overlap = 1e-4F;
constexpr double least_opacity_that_hides = 0.5;
// Without perspective, surfaces that are nearer to each other than this lie on each other.
constexpr float same_depth_pixels = 0.002F;
constexpr std::array<glm::vec2, 3> own_weights{{{0, 0}, {1, 0}, {0, 1}}};

}  // namespace

Rasteriser::Rasteriser(const View& view, const Materials& materials, BackFaces back_faces)
    : view_(view),
      materials_(materials),
      back_faces_(back_faces),
      nearness_(static_cast<size_t>(view.width) * static_cast<size_t>(view.height), nothing),
      fragments_(nearness_.size()) {}

Rasteriser::Brush Rasteriser::brush_for(uint32_t item, const Part& part, double cutoff, bool is_mirrored) const {
  return {.item = item,
          .cut_out = cutoff > 0 && materials_.colour_map_of(part) != nullptr ? &part : nullptr,
          .least_alpha = 255 * cutoff,
          .is_mirrored = is_mirrored,
          .has_back = back_faces_ == BackFaces::drawn || materials_.surface_of(part).is_double_sided};
}

void Rasteriser::draw(uint32_t item, const Part& part, const Floats& positions, const glm::mat4& matrix) {
  draw_part(part, positions, matrix, brush_for(item, part, materials_.surface_of(part).cutoff, false));
}

void Rasteriser::draw(const Shape& shape) {
  std::optional<Rasteriser> clear;
  for (uint32_t item = 0; item < shape.size(); ++item) {
    const PlacedPart& placed = shape[item];
    const auto draw_into = [&](Rasteriser& target, double cutoff) {
      target.draw_part(*placed.part, placed.positions, glm::mat4(1),
                       brush_for(item, *placed.part, cutoff, placed.is_mirrored));
    };
    const SurfaceMaterial& surface = materials_.surface_of(*placed.part);
    if (!surface.opacity) {
      draw_into(*this, surface.cutoff);
      continue;
    }
    if (*surface.opacity >= least_opacity_that_hides) draw_into(*this, least_opacity_that_hides / *surface.opacity);
    if (!clear) clear.emplace(view_, materials_, back_faces_);
    draw_into(*clear, surface.cutoff);
  }
  for (size_t pixel = 0; pixel < nearness_.size() && clear; ++pixel) {
    if (nearness_[pixel] != nothing) continue;
    nearness_[pixel] = clear->nearness_[pixel];
    fragments_[pixel] = clear->fragments_[pixel];
    fragments_[pixel].is_clear = true;
  }
}

void Rasteriser::draw_part(const Part& part, const Floats& positions, const glm::mat4& matrix, const Brush& brush) {
  const glm::mat3 to_view = glm::transpose(glm::mat3(matrix)) * view_.axes;
  const glm::vec3 origin = view_.seen(matrix[3]);
  std::vector<glm::vec3> points(positions.size() / 3);
  for (size_t i = 0; i < points.size(); ++i) points[i] = point_at(positions, i) * to_view + origin;
  const std::vector<uint32_t>& indices = part.indices;
  if (view_.has_perspective) {
    for (uint32_t first = 0; first < indices.size(); first += 3)
      clip_and_fill({points[indices[first]], points[indices[first + 1]], points[indices[first + 2]]}, brush, first);
    return;
  }
  std::vector<glm::ivec2> cells(points.size());
  for (size_t i = 0; i < points.size(); ++i) {
    points[i] = view_.project(points[i]);
    cells[i] = cell_of(points[i]);
  }
  for (uint32_t first = 0; first < indices.size(); first += 3) {
    const uint32_t* corners = &indices[first];
    // Most triangles of a dense mesh lie between two rows or two columns of pixels.
    const PixelBox box = box_round(cells[corners[0]], cells[corners[1]], cells[corners[2]]);
    if (!box.is_empty())
      fill({points[corners[0]], points[corners[1]], points[corners[2]]}, box, own_weights, brush, first);
  }
}

Rasteriser::PixelBox Rasteriser::box_round(const glm::ivec2& a, const glm::ivec2& b, const glm::ivec2& c) {
  return {{std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y})},
          {std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y})}};
}

glm::ivec2 Rasteriser::cell_of(const glm::vec3& shown) const {
  return {pixel_from(shown.x, view_.width), pixel_from(shown.y, view_.height)};
}

// Sutherland and Hodgman's clipping, against the near plane alone.
void Rasteriser::clip_and_fill(const Triangle& seen, const Brush& brush, uint32_t first) {
  const auto is_ahead = [](const glm::vec3& point) { return -point.z >= near_plane_m; };
  std::array<glm::vec3, 4> shown;
  std::array<glm::vec2, 4> weights;
  size_t count = 0;
  const auto add_corner = [&](size_t from, size_t to, float share) {
    shown[count] = view_.project(glm::mix(seen[from], seen[to], share));
    weights[count++] = glm::mix(own_weights[from], own_weights[to], share);
  };
  for (size_t k = 0; k < 3; ++k) {
    const size_t next = (k + 1) % 3;
    if (is_ahead(seen[k])) add_corner(k, next, 0);
    if (is_ahead(seen[k]) != is_ahead(seen[next]))
      add_corner(k, next, (-near_plane_m - seen[k].z) / (seen[next].z - seen[k].z));
  }
  for (size_t k = 2; k < count; ++k) {
    const PixelBox box = box_round(cell_of(shown[0]), cell_of(shown[k - 1]), cell_of(shown[k]));
    if (!box.is_empty())
      fill({shown[0], shown[k - 1], shown[k]}, box, {weights[0], weights[k - 1], weights[k]}, brush, first);
  }
}

void Rasteriser::fill(const Triangle& shown, const PixelBox& box, const CornerWeights& weights, const Brush& brush,
                      uint32_t first) {
  const glm::vec3 second = shown[1] - shown[0];
  const glm::vec3 third = shown[2] - shown[0];
  const float area = second.x * third.y - second.y * third.x;
  // Rows go down, so a front face has a negative area.
  const bool is_back = (area > 0) != brush.is_mirrored;
  if ((is_back && !brush.has_back) || area == 0) return;

  // How the weights on the screen change with each pixel.
  const glm::vec2 rightward = glm::vec2(third.y, -second.y) / area;
  const glm::vec2 downward = glm::vec2(-third.x, second.x) / area;
  const float tie = view_.has_perspective ? 0 : same_depth_pixels / view_.pixels_a_metre;
  const auto weights_at = [&](int x, int y) {
    return downward * (static_cast<float>(y) + 0.5F - shown[0].y) +
           rightward * (static_cast<float>(x) + 0.5F - shown[0].x);
  };
  const auto plot = [&](int x, int y, const glm::vec2& flat) {
    const float nearness = shown[0].z + flat.x * second.z + flat.y * third.z;
    const size_t pixel = static_cast<size_t>(y) * view_.width + x;
    if (!(nearness > nearness_[pixel] + tie)) return;
    glm::vec2 later = flat;
    if (view_.has_perspective) {
      const glm::vec2 deep = flat * glm::vec2(shown[1].z, shown[2].z) / nearness;
      later = weights[0] + (weights[1] - weights[0]) * deep.x + (weights[2] - weights[0]) * deep.y;
    }
    const glm::vec3 all(1 - later.x - later.y, later.x, later.y);
    if (brush.cut_out != nullptr && materials_.texel(*brush.cut_out, first, all)[3] < brush.least_alpha) return;
    nearness_[pixel] = nearness;
    fragments_[pixel] = {brush.item, first, later, is_back};
  };

  // To try a few pixels is quicker than to follow the edges.
  if (const glm::ivec2 size = box.end - box.first; size.x * size.y <= most_pixels_tried) {
    for (int tried = 0, x = box.first.x, y = box.first.y; tried < size.x * size.y; ++tried) {
      const glm::vec2 flat = weights_at(x, y);
      if (std::min(std::min(flat.x, flat.y), 1 - flat.x - flat.y) >= -edge_overlap) plot(x, y, flat);
      const int ends_row = int{++x == box.end.x};
      y += ends_row;
      x -= ends_row * size.x;
    }
    return;
  }
  for_each_run(shown, view_.width, view_.height, [&](int y, int first_x, int end_x) {
    for (int x = first_x; x < end_x; ++x) {
      const glm::vec2 flat = weights_at(x, y);
      // Rounding can put a pixel far outside a sliver.
      plot(x, y, std::abs(flat.x) + std::abs(flat.y) < 1.01F ? flat : glm::vec2(1.0F / 3));
    }
  });
}

}  // namespace bakewell
