#include "geometry/lods/impostor.h"

#include <algorithm>
#include <cmath>
#include "geometry/raster/rasteriser.h"

namespace bakewell {
namespace {

constexpr int cell_pixels = 256;
constexpr int cells_a_row = 4;
constexpr int cell_rows = 2;
constexpr int samples_a_side = 2;
// Clear pixels round each picture, so that filtering does not reach its neighbour.
constexpr double cell_margin = 1.04;
// Filtering blends in the colour of clear pixels, so they are given that of their neighbours, this far out.
constexpr int bleed_pixels = 8;

struct Card {
  View view;
  double span_m = 0;
  glm::dvec2 low;  ///< Of the model, to the right of the view's centre and above it.
  glm::dvec2 high;
};

std::vector<Card> cards_for(const Shape& shape) {
  const double sine = std::sqrt(0.75);
  const std::array<glm::dvec3, 8> sides{{{0, 0, 1},
                                         {sine, 0, 0.5},
                                         {sine, 0, -0.5},
                                         {0, 0, -1},
                                         {-sine, 0, -0.5},
                                         {-sine, 0, 0.5},
                                         {0, 1, 0},
                                         {0, -1, 0}}};
  const glm::dvec3 centre = bounds_of(shape).centre();
  std::vector<Card> cards;
  for (const glm::dvec3& side : sides) {
    const glm::dvec3 up = side.y == 0 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, -side.y);
    const glm::dmat3 to_view = glm::transpose(glm::dmat3(View::around(centre, side, up, 1, 1).axes));
    glm::dvec2 low(0);
    glm::dvec2 high(0);
    for (const PlacedPart& placed : shape) {
      for (size_t vertex = 0; vertex < placed.positions.size() / 3; ++vertex) {
        const glm::dvec2 seen(to_view * (vector_at(placed.positions, vertex) - centre));
        low = glm::min(low, seen);
        high = glm::max(high, seen);
      }
    }
    const double span_m = 2 * cell_margin * std::max({-low.x, -low.y, high.x, high.y, 1e-6});
    // A card that is seen edge on still needs some area.
    const double rim_m = span_m / cell_pixels;
    cards.push_back(
        {View::around(centre, side, up, span_m, cell_pixels * samples_a_side), span_m, low - rim_m, high + rim_m});
  }
  return cards;
}

/// Sums over the samples of one pixel.
struct Texel {
  glm::dvec3 colour{0};
  glm::dvec3 normal{0};
  int samples = 0;
};

glm::dvec3 normal_in_view(const glm::vec3& normal, const View& view) {
  const glm::vec3 seen = normal * view.axes;
  // The back of a leaf is lit as its front is.
  return {seen.x, seen.y, std::abs(seen.z)};
}

void bleed(std::vector<Texel>& texels) {
  for (int round = 0; round < bleed_pixels; ++round) {
    const std::vector<Texel> before = texels;
    for (int at = 0; at < cell_pixels * cell_pixels; ++at) {
      const int x = at % cell_pixels;
      for (const int other :
           {x > 0 ? at - 1 : at, x + 1 < cell_pixels ? at + 1 : at, at - cell_pixels, at + cell_pixels}) {
        if (texels[at].samples == 0 && other >= 0 && other < cell_pixels * cell_pixels) texels[at] = before[other];
      }
    }
  }
}

void draw_cell(const std::vector<Texel>& seen, int cell, ImpostorAtlas& atlas) {
  std::vector<Texel> texels = seen;
  bleed(texels);
  const auto to_byte = [](double value) { return static_cast<uint8_t>(std::lround(std::clamp(value, 0.0, 255.0))); };
  for (int at = 0; at < cell_pixels * cell_pixels; ++at) {
    const int x = cell % cells_a_row * cell_pixels + at % cell_pixels;
    const int y = cell / cells_a_row * cell_pixels + at / cell_pixels;
    const size_t first = 4 * static_cast<size_t>(y * atlas.colour.width + x);
    const Texel& texel = texels[at];
    const glm::dvec3 normal = glm::length(texel.normal) > 0 ? glm::normalize(texel.normal) : glm::dvec3(0, 0, 1);
    for (int k = 0; k < 3; ++k) {
      atlas.colour.values[first + k] = to_byte(texel.colour[k] / std::max(texel.samples, 1));
      atlas.normals.values[first + k] = to_byte(127.5 * (normal[k] + 1));
    }
    atlas.colour.values[first + 3] = to_byte(255.0 * seen[at].samples / (samples_a_side * samples_a_side));
    atlas.normals.values[first + 3] = 255;
  }
}

}  // namespace

ImpostorAtlas render_impostor(const Model& model, const Materials& materials) {
  const Shape shape = shape_of(model, model.parts, 0);
  const Thumbnail blank{cells_a_row * cell_pixels,
                        std::vector<uint8_t>(size_t{4} * cells_a_row * cell_rows * cell_pixels * cell_pixels)};
  ImpostorAtlas atlas{blank, blank};
  int cell = 0;
  for (const Card& card : cards_for(shape)) {
    std::vector<Texel> texels(size_t{cell_pixels} * cell_pixels);
    Rasteriser drawn(card.view, materials, BackFaces::as_in_a_game);
    drawn.draw(shape);
    const int side = card.view.width;
    for (int at = 0; at < side * side; ++at) {
      const Fragment* fragment = drawn.at(at);
      if (fragment == nullptr) continue;
      Texel& texel = texels[at / side / samples_a_side * cell_pixels + at % side / samples_a_side];
      texel.colour += materials.colour_at(*shape[fragment->item].part, fragment->first, fragment->weights());
      texel.normal += normal_in_view(normal_at(shape, *fragment), card.view);
      ++texel.samples;
    }
    draw_cell(texels, cell++, atlas);
  }
  return atlas;
}

Part impostor_cards(const Model& model) {
  Part part{.uv_sets = {{}}};
  const auto add = [](Floats& stream, const auto& vector) {
    for (int k = 0; k < vector.length(); ++k) stream.push_back(static_cast<float>(vector[k]));
  };
  int cell = 0;
  for (const Card& card : cards_for(shape_of(model, model.parts, 0))) {
    const auto first = static_cast<uint32_t>(part.vertex_count());
    // A pixel forward, so that it hides the card behind it even where back faces are drawn.
    for (const glm::dvec2& corner : {card.low, {card.high.x, card.low.y}, card.high, {card.low.x, card.high.y}}) {
      add(part.positions,
          glm::dvec3(card.view.eye) + glm::dmat3(card.view.axes) * glm::dvec3(corner, card.span_m / cell_pixels));
      add(part.normals, card.view.axes[2]);
      add(part.tangents, glm::dvec4(card.view.axes[0], 1));
      const glm::dvec2 in_cell = 0.5 + glm::dvec2(corner.x, -corner.y) / card.span_m;
      add(part.uv_sets[0], (glm::dvec2(glm::ivec2(cell % cells_a_row, cell / cells_a_row)) + in_cell) /
                               glm::dvec2(cells_a_row, cell_rows));
    }
    for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) part.indices.push_back(first + corner);
    ++cell;
  }
  return part;
}

}  // namespace bakewell
