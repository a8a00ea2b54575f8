#pragma once

#include <cstdint>
#include <limits>
#include <vector>
#include "geometry/lods/quadric.h"
#include "geometry/lods/welded_mesh.h"

namespace bakewell {

/// The move of a point on to a neighbour, by which the triangles between them vanish: a half-edge collapse.
struct Collapse {
  static constexpr float forbidden = std::numeric_limits<float>::infinity();

  float cost = forbidden;  ///< A squared length, of which the mesh's longest side is 1.
  uint32_t target = 0;
};

/// The triangles round one point, the hub, and what it would cost the look to move that.
///
/// A triangle keeps its own part, UV island and normals, whatever seam its corner is taken across. So a collapse never
/// blends what a seam had parted. It only shifts the seam, which costs the area that is swept times the difference
/// between the two sides. Within an island it costs as in Hoppe's memoryless error metric: "New Quadric Metric for
/// Simplifying Meshes with Appearance Attributes", 1999.
class Fan {
 public:
  static constexpr size_t usual_size = 16;  ///< Few fans have more triangles.

  /// The three must outlive it.
  Fan(const WeldedMesh& mesh, const std::vector<Wedge>& corners, const std::vector<Contrast>& contrasts);

  /// Takes up another point, by the corners that lie at it.
  void spread(const std::vector<uint32_t>& hub_corners);

  /// The planes of its triangles, and those that hold its open edges and its visible seams in place.
  Quadric quadric() const;
  Collapse cheapest_collapse(const Quadric& quadric);

 private:
  /// A triangle. Each array has an entry for its two corners on the rim.
  struct Blade {
    Wedge hub;
    std::array<Wedge, 2> rim;
    std::array<uint32_t, 2> points{};
    std::array<glm::vec3, 2> spokes;  ///< From the hub.
    glm::vec3 normal;                 ///< Twice its area long.
    float area = 0;
  };

  /// A spoke across which the look changes, or beyond which there is nothing.
  struct Seam {
    uint32_t point = 0;
    glm::vec3 spoke;
    glm::vec3 normal;  ///< Of its blade.
    bool is_open = false;
    float paint = 0;  ///< From 0 for the same on both sides.
    float shading = 0;
  };

  void find_seams();
  Seam seam_at(const Blade& blade, size_t side) const;
  bool follows_open_edges(uint32_t target) const;
  /// Gives up with `forbidden` once it is over `limit`.
  float look_cost(uint32_t target, const glm::vec3& step, float limit);
  float distortion(const Blade& blade, const Wedge& moved, const glm::vec3& step) const;

  const WeldedMesh& mesh_;
  const std::vector<Wedge>& corners_;
  const std::vector<Contrast>& contrasts_;
  std::vector<Blade> blades_;
  std::vector<Seam> seams_;
  float layers_ = 1;  ///< How many variants lie on each other here. Together they cost what one would.
  // Kept only for their memory.
  std::vector<std::pair<Collapse, glm::vec3>> candidates_;
  std::vector<std::pair<Wedge, Wedge>> bridges_;
};

/// What a corner becomes when its point is collapsed. `bridges` are the corners of the triangles that vanish, at that
/// point and at the target. Where one has the corner's value it leads to the next, and else the corner keeps its own.
/// Returns false if none leads its anchor on, as the mesh would then tear when it moves.
bool carry_wedge(Wedge& wedge, const std::vector<std::pair<Wedge, Wedge>>& bridges);

}  // namespace bakewell
