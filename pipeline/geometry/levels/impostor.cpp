#include "geometry/levels/impostor.h"

#include <algorithm>
#include <cmath>
#include "geometry/levels/raster.h"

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
    const glm::dmat3 to_view = glm::transpose(View(side, up, centre, 1, 1).axes);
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
    cards.push_back({View(side, up, centre, span_m, cell_pixels * samples_a_side), span_m, low - rim_m, high + rim_m});
  }
  return cards;
}

/// Sums over the samples of one pixel.
struct Texel {
  glm::dvec3 colour{0};
  glm::dvec3 normal{0};
  int samples = 0;
};

glm::dvec3 blended(const Floats& stream, size_t width, const Fragment& fragment) {
  glm::dvec3 value(0);
  for (size_t k = 0; k < 3; ++k)
    value += vector_at(stream, fragment.placed->part->indices[fragment.first + k], width) * double{fragment.weights[k]};
  return value;
}

/// Light as sRGB, to about a 255th. It is a fit of square roots, as those are exact on every machine and a power is
/// not.
glm::dvec3 encoded(const glm::dvec3& light) {
  const glm::dvec3 second = glm::sqrt(light);
  const glm::dvec3 fourth = glm::sqrt(second);
  const glm::dvec3 curve = 1.0 + 0.8084 * (second - 1.0) + 0.3188 * (fourth - 1.0) - 0.0459 * (light - 1.0);
  return glm::mix(curve, 12.92 * light, glm::lessThan(light, glm::dvec3(0.0031308)));
}

glm::dvec3 colour_of(const Fragment& fragment, const Looks& looks) {
  const Part& part = *fragment.placed->part;
  const auto texel = looks.texel(part, fragment.first, fragment.weights);
  const auto& factor = looks.surface_of(part).colour;
  glm::dvec3 tint(factor[0], factor[1], factor[2]);
  if (!part.colours.empty()) tint *= blended(part.colours, 4, fragment);
  return glm::dvec3(texel[0], texel[1], texel[2]) * encoded(glm::clamp(tint, 0.0, 1.0));
}

glm::dvec3 normal_in_view(const Fragment& fragment, const View& view, const std::vector<glm::dmat4>& worlds) {
  const Part& part = *fragment.placed->part;
  glm::dvec3 normal = blended(part.normals, 3, fragment);
  if (part.skin < 0) normal = glm::transpose(glm::inverse(glm::dmat3(worlds[part.node]))) * normal;
  normal = glm::transpose(view.axes) * normal;
  if (!(glm::length(normal) > 0) || !std::isfinite(glm::length(normal))) return {0, 0, 1};
  // The back of a leaf is lit as its front is.
  return glm::normalize(glm::dvec3(normal.x, normal.y, std::abs(normal.z)));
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

ImpostorAtlas render_impostor(const Model& model, const Looks& looks) {
  const Shape shape = shape_of(model, model.parts, 0);
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  const Thumbnail blank{cells_a_row * cell_pixels, 4,
                        std::vector<uint8_t>(size_t{4} * cells_a_row * cell_rows * cell_pixels * cell_pixels)};
  ImpostorAtlas atlas{blank, blank};
  int cell = 0;
  for (const Card& card : cards_for(shape)) {
    std::vector<Texel> texels(size_t{cell_pixels} * cell_pixels);
    int at = 0;
    for (const Fragment& fragment : render(shape, card.view, looks)) {
      Texel& texel = texels[at / card.view.side / samples_a_side * cell_pixels + at % card.view.side / samples_a_side];
      ++at;
      if (fragment.placed == nullptr) continue;
      texel.colour += colour_of(fragment, looks);
      texel.normal += normal_in_view(fragment, card.view, worlds);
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
          glm::dvec3(card.view.centre) + card.view.axes * glm::dvec3(corner, card.span_m / cell_pixels));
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
