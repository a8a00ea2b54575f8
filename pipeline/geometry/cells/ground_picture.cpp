#include "geometry/cells/ground_picture.h"

#include <algorithm>
#include <cassert>
#include <map>

#include "geometry/raster/scanlines.h"

namespace bakewell {
namespace {

constexpr int samples_a_texel_side = 3;

/// In texels from its north-west corner.
Vec2 place_in(const GroundPicture& picture, Vec2 place) {
  const Vec2 size_m = picture.bounds.high - picture.bounds.low;
  const Vec2 offset_m = place - picture.bounds.low;
  return {offset_m.x / size_m.x * picture.size.x, offset_m.y / size_m.y * picture.size.y};
}

/// The first whose middle is at or beyond a place.
Cell first_texel_from(const GroundPicture& picture, Vec2 place) {
  const Vec2 at = place_in(picture, place);
  return {pixel_from(static_cast<float>(at.x), picture.size.x), pixel_from(static_cast<float>(at.y), picture.size.y)};
}

Vec2 corner_of_texel(const GroundPicture& picture, Cell texel) {
  return {mix(picture.bounds.low.x, picture.bounds.high.x, 1.0 * texel.x / picture.size.x),
          mix(picture.bounds.low.y, picture.bounds.high.y, 1.0 * texel.y / picture.size.y)};
}

bool is_plain(const GroundPicture& picture, Cell first, Cell end) {
  const Rgb colour = picture.at(first.x, first.y);
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) {
      const Rgb own = picture.at(x, y);
      if (own[0] != colour[0] || own[1] != colour[1] || own[2] != colour[2]) return false;
    }
  }
  return true;
}

Rgb mean_colour(const GroundPicture& picture, Cell first, Cell end) {
  if (is_plain(picture, first, end)) return picture.at(first.x, first.y);
  ColourMean mean;
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) mean.add(picture.at(x, y));
  }
  return mean.rgb();
}

}  // namespace

GroundPicture plain_picture(const Box& bounds, int side, const Rgb& colour) {
  GroundPicture picture{bounds, {side, side}};
  std::vector<uint8_t> row;
  for (int x = 0; x < side; ++x) row.insert(row.end(), colour.begin(), colour.end());
  picture.values.reserve(row.size() * static_cast<size_t>(side));
  for (int y = 0; y < side; ++y) append(picture.values, row);
  return picture;
}

GroundPicture GroundPicture::part_of(const Box& larger, int side) const {
  const GroundPicture whole{larger, {side, side}};
  const Cell first = first_texel_from(whole, bounds.low);
  const Cell end = first_texel_from(whole, bounds.high);
  GroundPicture part{{corner_of_texel(whole, first), corner_of_texel(whole, end)}, {end.x - first.x, end.y - first.y}};
  part.values.resize(3 * static_cast<size_t>(part.size.x) * static_cast<size_t>(part.size.y));
  // The first of this picture's texels under each of the part's, and then the end of the last.
  std::vector<int> lefts;
  std::vector<int> tops;
  for (int x = first.x; x <= end.x; ++x) lefts.push_back(first_texel_from(*this, corner_of_texel(whole, {x, 0})).x);
  for (int y = first.y; y <= end.y; ++y) tops.push_back(first_texel_from(*this, corner_of_texel(whole, {0, y})).y);
  for (int y = 0; y < part.size.y; ++y) {
    for (int x = 0; x < part.size.x; ++x) {
      const Cell from{std::min(lefts[x], size.x - 1), std::min(tops[y], size.y - 1)};
      part.set(x, y, mean_colour(*this, from, {std::max(lefts[x + 1], from.x + 1), std::max(tops[y + 1], from.y + 1)}));
    }
  }
  return part;
}

void GroundPicture::paste(const GroundPicture& part) {
  const Cell first = first_texel_from(*this, part.bounds.low);
  assert(first.x + part.size.x <= size.x && first.y + part.size.y <= size.y);
  const auto row_bytes = 3 * static_cast<ptrdiff_t>(part.size.x);
  for (int y = 0; y < part.size.y; ++y)
    std::copy_n(part.values.begin() + y * row_bytes, row_bytes,
                values.begin() + 3 * ptrdiff_t{(first.y + y) * size.x + first.x});
}

GroundPainter::GroundPainter(const Box& bounds, int side, const Rgb& ground)
    : bounds_(bounds), side_(side), ground_(ground), is_painted_(static_cast<size_t>(side * side)) {}

void GroundPainter::fill(const std::array<Vec2, 3>& corners, const Rgb& colour) {
  if (samples_.values.empty()) samples_ = plain_picture(bounds_, side_ * samples_a_texel_side, ground_);
  Triangle shown;
  for (size_t k = 0; k < 3; ++k) {
    const Vec2 at = place_in(samples_, corners[k]);
    shown[k] = {at.x, at.y, 0};
  }
  for_each_run(shown, samples_.size.x, samples_.size.y, [&](int y, int first_x, int end_x) {
    for (int x = first_x; x < end_x; ++x) {
      samples_.set(x, y, colour);
      is_painted_[y / samples_a_texel_side * side_ + x / samples_a_texel_side] = true;
    }
  });
}

void GroundPainter::paint(const Piece& piece, const ColourOf& colour_of) {
  std::map<std::pair<Paving, std::string_view>, Rgb> colours;
  for (const PieceFace& face : piece.faces) {
    const auto [colour, is_new] = colours.try_emplace({face.paving, face.surface});
    if (is_new) colour->second = colour_of(material_of_face(face, piece.structure));
    const auto corner = [&](size_t k) { return piece.vertices[face.corners[k]].point.at.xy(); };
    fill({corner(0), corner(1), corner(2)}, colour->second);
  }
}

void GroundPainter::paint(const FarMesh& mesh, Vec3 pivot) {
  const auto in_plan = [&](const glm::vec3& at) { return pivot.xy() + Vec2{at.x, at.z}; };
  for (size_t triangle = 0; triangle < mesh.colours.size(); ++triangle) {
    const Triangle corners = mesh.shape.triangle(triangle);
    fill({in_plan(corners[0]), in_plan(corners[1]), in_plan(corners[2])}, mesh.colours[triangle]);
  }
}

GroundPicture GroundPainter::picture() const {
  constexpr int each = samples_a_texel_side;
  GroundPicture picture = plain_picture(bounds_, side_, ground_);
  for (int y = 0; y < side_; ++y) {
    for (int x = 0; x < side_; ++x) {
      if (is_painted_[y * side_ + x])
        picture.set(x, y, mean_colour(samples_, {x * each, y * each}, {(x + 1) * each, (y + 1) * each}));
    }
  }
  return picture;
}

}  // namespace bakewell
