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
  Cell size;
  std::vector<uint8_t> values;  ///< Red, green and blue, row by row from the north.

  Rgb at(int x, int y) const {
    const uint8_t* texel = &values[3 * static_cast<size_t>(y * size.x + x)];
    return {texel[0], texel[1], texel[2]};
  }
  void set(int x, int y, const Rgb& colour) {
    std::copy(colour.begin(), colour.end(), &values[3 * static_cast<size_t>(y * size.x + x)]);
  }
  /// Those texels of a coarser square picture, of a larger area, whose middles lie in this one.
  GroundPicture part_of(const Box& larger, int side) const;
  /// Takes such a part.
  void paste(const GroundPicture& part);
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
  GroundPicture samples_;         ///< Empty until something is painted.
  std::vector<bool> is_painted_;  ///< For each texel.
};

}  // namespace bakewell
