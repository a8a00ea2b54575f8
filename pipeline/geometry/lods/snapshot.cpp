#include "geometry/lods/snapshot.h"

#include <cassert>
#include "geometry/raster/rasteriser.h"

namespace bakewell {
namespace {

/// All that is the same over one part.
struct Finish {
  Sighting sighting;
  bool has_one_colour = false;
};

std::array<uint8_t, 3> bytes_of(const glm::vec3& colour) {
  const glm::vec3 rounded = colour + 0.5F;
  return {static_cast<uint8_t>(rounded.x), static_cast<uint8_t>(rounded.y), static_cast<uint8_t>(rounded.z)};
}

std::array<int8_t, 3> packed_normal(const glm::vec3& normal) {
  // Rounded where it is above 0, as a cast cuts toward 0.
  const glm::ivec3 whole = glm::ivec3(normal * 127.0F + 128.5F) - 128;
  return {static_cast<int8_t>(whole.x), static_cast<int8_t>(whole.y), static_cast<int8_t>(whole.z)};
}

Finish finish_of(const Part& part, const Materials& materials, bool has_cards) {
  const bool is_card = has_cards && materials.surface_of(part).cutoff > 0;
  Finish finish{{is_card ? Sighting::Cover::card : Sighting::Cover::solid}, materials.has_one_colour(part)};
  if (finish.has_one_colour) finish.sighting.colour = bytes_of(materials.colour_at(part, 0, {1, 0, 0}));
  return finish;
}

}  // namespace

Snapshot::Snapshot(const Shape& shape, const View& from, const Materials& materials, bool has_cards)
    : view(from), row_length(from.width + 2), pixels(static_cast<size_t>(row_length) * (from.height + 2)) {
  Rasteriser drawn(view, materials, BackFaces::as_in_a_game);
  drawn.draw(shape);
  std::vector<Finish> finishes;
  for (const PlacedPart& placed : shape) finishes.push_back(finish_of(*placed.part, materials, has_cards));
  covered.reserve(pixels.size() / 3);
  nearness.reserve(pixels.size() / 3);
  for (int y = 0; y < view.height; ++y) {
    for (int x = 0; x < view.width; ++x) {
      const Fragment* fragment = drawn.at(y * view.width + x);
      if (fragment == nullptr) continue;
      covered.push_back((y + 1) * row_length + x + 1);
      nearness.push_back(drawn.nearness()[y * view.width + x]);
      const Finish& finish = finishes[fragment->item];
      Sighting& seen = pixels[covered.back()] = finish.sighting;
      if (fragment->is_clear) seen.cover = Sighting::Cover::glass;
      seen.normal = packed_normal(normal_at(shape, *fragment));
      if (!finish.has_one_colour)
        seen.colour = bytes_of(materials.colour_at(*shape[fragment->item].part, fragment->first, fragment->weights()));
    }
  }
}

Sphere Snapshot::sphere_round(const std::vector<int>& region) const {
  std::vector<glm::vec3> places;
  Sphere sphere;
  for (const int pixel : region) {
    assert(!pixels[pixel].is_empty());
    const auto number = std::lower_bound(covered.begin(), covered.end(), pixel) - covered.begin();
    places.push_back(view.place_at(pixel % row_length - 1, pixel / row_length - 1, nearness[number]));
    sphere.centre += places.back() / static_cast<float>(region.size());
  }
  for (const glm::vec3& place : places)
    sphere.radius_m = std::max(sphere.radius_m, glm::distance(place, sphere.centre));
  sphere.radius_m += 0.5F / view.pixels_a_metre;
  return sphere;
}

}  // namespace bakewell
