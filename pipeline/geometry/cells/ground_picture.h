#pragma once

#include <cstdint>
#include <vector>

#include "geometry/cells/far_mesh.h"
#include "geometry/cells/stand_ins.h"
#include "geometry/roads/surface/piece.h"

namespace bakewell {

/// Some of the world from above.
struct GroundPicture {
  Box bounds;
  int side = 0;
  std::vector<uint8_t> values;  ///< Red, green and blue, row by row from the north.

  Rgb at(int x, int y) const {
    const uint8_t* texel = &values[3 * static_cast<size_t>(y * side + x)];
    return {texel[0], texel[1], texel[2]};
  }
  void set(int x, int y, const Rgb& colour) {
    std::copy(colour.begin(), colour.end(), &values[3 * static_cast<size_t>(y * side + x)]);
  }
  /// Lays a finer picture over its own part of this one.
  void paste(const GroundPicture& finer);
};

GroundPicture plain_picture(const Box& bounds, int side, const Rgb& colour);

/// Paints one thing over another, with several samples a texel, so that a lane which is narrower than one still shows.
class GroundPainter {
 public:
  GroundPainter(const Box& bounds, int side, const Rgb& ground);

  void paint(const Piece& piece, const ColourOf& colour_of);
  /// Its positions are about `pivot`.
  void paint(const FarMesh& mesh, Vec3 pivot);

  GroundPicture picture() const;

 private:
  void fill(const std::array<Vec2, 3>& corners, const Rgb& colour);

  Box bounds_;
  int side_;
  Rgb ground_;
  GroundPicture samples_;  ///< Empty until something is painted.
  std::vector<bool> is_painted_;  ///< For each texel.
};

}  // namespace bakewell
