#include <set>
#include "core/json.h"
#include "formats/gltf_materials.h"
#include "geometry/meshes/tidy.h"
#include "tests/support/testing.h"

namespace bakewell {
namespace {

/// Two triangles that face +Z, and share an edge on the Y axis.
Part with_tangents(const std::string& extensions, const std::vector<Floats>& uv_sets) {
  Model model{.nodes = {{"Pan"}},
              .parts = {{.material = 0,
                         .positions = {0, 0, 0, 0, 1, 0, 1, 0, 0, -1, 0, 0},
                         .uv_sets = uv_sets,
                         .indices = {0, 2, 1, 0, 1, 3}}},
              .materials = {material_from_json({{"extensions", parse_json(extensions)}})}};
  tidy_meshes(model);
  return model.parts.at(0);
}

std::set<Floats> tangents_in(const Part& part) {
  std::set<Floats> tangents;
  for (auto first = part.tangents.begin(); first != part.tangents.end(); first += 4) tangents.emplace(first, first + 4);
  return tangents;
}

}  // namespace

TEST_CASE("A vertex where the UVs are mirrored is split, with a tangent for each side") {
  const Part part = with_tangents(R"({"KHR_materials_anisotropy": {}})", {{0, 1, 0, 0, 1, 1, 1, 1}});
  CHECK(part.vertex_count() == 6);
  CHECK(tangents_in(part) == std::set<Floats>{{1, 0, 0, 1}, {-1, 0, 0, -1}});
}

TEST_CASE("Tangents follow the UV set of the map that needs them") {
  const Part part =
      with_tangents(R"({"KHR_materials_clearcoat": {"clearcoatNormalTexture": {"index": 0, "texCoord": 1}}})",
                    {{0, 1, 0, 0, 1, 1, -1, 1}, {0, 0, 1, 0, 0, 1, 0, -1}});
  CHECK(part.vertex_count() == 4);
  CHECK(tangents_in(part) == std::set<Floats>{{0, 1, 0, 1}});
}

}  // namespace bakewell
