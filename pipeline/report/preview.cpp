#include "report/preview.h"

#include "core/json.h"
#include "formats/gltf_materials.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {

Part Preview::start_part(const std::string& name, const std::array<double, 4>& colour) {
  scene.nodes.push_back({name});
  scene.materials.push_back(
      material_from_json({{"name", name},
                          {"doubleSided", true},
                          {"pbrMetallicRoughness", {{"baseColorFactor", colour}, {"metallicFactor", 0}}}}));
  return {.node = count_of(scene.nodes) - 1, .material = count_of(scene.materials) - 1};
}

void Preview::finish_part(Part part) {
  weld(part);
  repair_directions(part);
  if (!part.indices.empty()) scene.parts.push_back(std::move(part));
}

void add_quad(Part& part, const std::array<Vec3, 4>& corners) {
  for (const size_t k : {0, 2, 1, 0, 3, 2}) {
    part.indices.push_back(static_cast<uint32_t>(part.vertex_count()));
    for (const double value : {corners[k].x, corners[k].z, corners[k].y})
      part.positions.push_back(static_cast<float>(value));
  }
}

}  // namespace bakewell
