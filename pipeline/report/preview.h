#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "core/geometry.h"
#include "core/ids.h"
#include "formats/glb_writer.h"
#include "geometry/meshes/model.h"
#include "geometry/raster/materials.h"
#include "report/patterns.h"

namespace bakewell {

class Build;

/// A line on the surface that a driver may follow, in the direction of driving.
struct DrivenLine {
  AssetId asset;
  std::vector<Vec3> points;
};

/// The scene that `preview` writes or draws, as the kinds fill it in.
class Preview {
 public:
  /// Routes and refused roads are drawn only `with_guides`.
  Preview(Build& build, const Box& of_area, bool with_guides);

  /// Adds a node and a plain material, and gives an empty part that has them.
  Part start_part(const std::string& name, const std::array<double, 4>& colour);
  /// The corners go clockwise on the map. UVs are metres east and south.
  void add_quad(Part& part, const std::array<Vec3, 4>& corners) const;
  /// A flat strip through those points, as far as it is in the area.
  void add_ribbon(Part& part, const std::vector<Vec3>& points, double width_m) const;
  /// Adds it to the scene, unless it is still empty.
  void finish_part(Part part);
  /// Gives a material a generated map, for UVs that are in metres.
  void add_pattern(int material, Pattern pattern);

  const Box area;
  const bool has_guides;
  Model scene;
  std::vector<MeshInstance> instances;
  std::vector<Thumbnail> images;  ///< One for each of the scene's.
  std::vector<DrivenLine> lines;

 private:
  Vec2 pivot_;
  std::map<Pattern, int> textures_;
};

}  // namespace bakewell
