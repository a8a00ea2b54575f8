#include "geometry/cells/ground_picture.h"

#include <algorithm>
#include <map>

#include "geometry/raster/scanlines.h"

namespace bakewell {
namespace {

constexpr int samples_a_texel_side = 3;

/// In texels from its north-west corner.
Vec2 place_in(const GroundPicture& picture, Vec2 place) {
  const Vec2 size_m = picture.bounds.high - picture.bounds.low;
  const Vec2 offset_m = place - picture.bounds.low;
  return {offset_m.x / size_m.x * picture.side, offset_m.y / size_m.y * picture.side};
}

Rgb mean_colour(const GroundPicture& picture, Cell first, Cell end) {
  ColourMean mean;
  for (int y = first.y; y < end.y; ++y) {
    for (int x = first.x; x < end.x; ++x) mean.add(picture.at(x, y));
  }
  return mean.rgb();
}

}  // namespace

GroundPicture plain_picture(const Box& bounds, int side, const Rgb& colour) {
  GroundPicture picture{bounds, side};
  std::vector<uint8_t> row;
  for (int x = 0; x < side; ++x) row.insert(row.end(), colour.begin(), colour.end());
  picture.values.reserve(row.size() * static_cast<size_t>(side));
  for (int y = 0; y < side; ++y) append(picture.values, row);
  return picture;
}

void GroundPicture::paste(const GroundPicture& finer) {
  const Vec2 low = place_in(*this, finer.bounds.low);
  const Vec2 high = place_in(*this, finer.bounds.high);
  const auto texel = [&](double place) { return pixel_from(static_cast<float>(place), side); };
  // The finer texels under one of these, along one axis. There is always one.
  const auto under = [&](int at, double from, double to) {
    const auto finer_at = [&](int edge) { return floor_int((edge - from) / (to - from) * finer.side + 0.5); };
    const int first = std::clamp(finer_at(at), 0, finer.side - 1);
    return std::pair(first, std::clamp(finer_at(at + 1), first + 1, finer.side));
  };
  for (int y = texel(low.y); y < texel(high.y); ++y) {
    const auto [top, bottom] = under(y, low.y, high.y);
    for (int x = texel(low.x); x < texel(high.x); ++x) {
      const auto [left, right] = under(x, low.x, high.x);
      set(x, y, mean_colour(finer, {left, top}, {right, bottom}));
    }
  }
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
  for_each_run(shown, samples_.side, samples_.side, [&](int y, int first_x, int end_x) {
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
  for (size_t triangle = 0; triangle < mesh.colours.size(); ++triangle) {
    const auto corner = [&](size_t k) {
      const glm::vec3 at = point_at(mesh.shape.positions, mesh.shape.indices[3 * triangle + k]);
      return pivot.xy() + Vec2{at.x, at.z};
    };
    fill({corner(0), corner(1), corner(2)}, mesh.colours[triangle]);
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
