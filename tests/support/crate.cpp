#include "tests/support/crate.h"

#include <algorithm>

#include "core/json.h"
#include "formats/gltf_materials.h"

namespace bakewell {

Part make_box(double side_m) {
  Part part{.uv_sets = {{}}};
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2;
    const double sign = face % 2 == 0 ? 1 : -1;
    for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) part.indices.push_back(4 * static_cast<uint32_t>(face) + corner);
    for (const glm::dvec2& at : {glm::dvec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
      glm::dvec3 normal(0);
      normal[axis] = sign;
      glm::dvec3 place = normal / 2.0 + glm::dvec3(0, 0.5, 0);
      place[(axis + 1) % 3] += sign * (at.x - 0.5);
      place[(axis + 2) % 3] += at.y - 0.5;
      for (int k = 0; k < 3; ++k) {
        part.positions.push_back(static_cast<float>(side_m * place[k]));
        part.normals.push_back(static_cast<float>(normal[k]));
      }
      part.uv_sets[0].push_back(static_cast<float>((axis + at.x) / 3));
      part.uv_sets[0].push_back(static_cast<float>((face % 2 + at.y) / 2));
    }
  }
  part.uv_sets.push_back(part.uv_sets[0]);
  return part;
}

Model make_crate(const std::string& texture) {
  Model model{.nodes = {{"Crate"}, {"UCX_Crate"}},
              .parts = {make_box(), make_box()},
              .materials = {material_from_json(
                  {{"name", "wood"}, {"pbrMetallicRoughness", {{"baseColorTexture", {{"index", 0}}}}}})},
              .textures = {{}},
              .images = {{texture}}};
  model.parts[0].material = 0;
  model.parts[1].node = 1;
  model.parts[1].level = Part::no_level;
  model.parts[1].uv_sets.clear();
  return model;
}

void turn_inside_out(Part& part) { std::reverse(part.indices.begin(), part.indices.end()); }

void shift(Part& part, const glm::dvec3& step) { transform_part(part, Pose{step}.matrix()); }

}  // namespace bakewell
