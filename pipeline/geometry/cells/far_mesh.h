#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geometry/meshes/bare_mesh.h"
#include "geometry/meshes/transforms.h"

namespace bakewell {

/// In sRGB.
using Rgb = std::array<uint8_t, 3>;

/// The mean of colours as the eye mixes them, with a square for the curve of sRGB.
struct ColourMean {
  glm::vec3 squares{0};
  float total = 0;

  void add(const glm::vec3& colour, float weight = 1) {
    squares += colour * colour * weight;
    total += weight;
  }
  void add(const Rgb& colour, float weight = 1) { add(glm::vec3(colour[0], colour[1], colour[2]), weight); }
  Rgb rgb() const {
    const glm::vec3 mean = glm::round(glm::sqrt(total > 0 ? squares / total : squares));
    return {static_cast<uint8_t>(mean.x), static_cast<uint8_t>(mean.y), static_cast<uint8_t>(mean.z)};
  }
};

/// What stands for a prop or a bridge in a proxy: a few triangles, each of one colour.
struct FarMesh {
  BareMesh shape;
  std::vector<Rgb> colours;
  double size_m = 0;   ///< The longest side of what it stands for.
  double plan_m2 = 0;  ///< The ground that those props cover.
  int64_t count = 1;   ///< How many props they are.
};

}  // namespace bakewell
