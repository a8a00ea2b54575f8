#include "geometry/meshes/tidy.h"
#include "geometry/meshes/transforms.h"
#include "tests/support/testing.h"

namespace bakewell {

TEST_CASE("With no normals glTF is flat, and other formats are smooth but for their creases") {
  const auto vertices_of_roof = [](float ridge_m, bool is_gltf) {
    Model model{
        .nodes = {{"Roof"}},
        .parts = {{.positions = {0, ridge_m, 0, 0, ridge_m, 1, 1, 0, 0, -1, 0, 0}, .indices = {0, 1, 2, 1, 0, 3}}}};
    tidy_meshes(model, {.is_gltf = is_gltf});
    return model.parts.at(0).vertex_count();
  };
  CHECK(vertices_of_roof(0.1F, true) == 6);
  CHECK(vertices_of_roof(0.1F, false) == 4);
  CHECK(vertices_of_roof(1, false) == 6);
}

TEST_CASE("A morph with no normals turns them with its faces, but not in glTF") {
  const auto normals_of_morph = [](bool is_gltf) {
    Model model{.nodes = {{"Flap"}},
                .parts = {{.positions = {0, 0, 0, 1, 0, 0, 0, 1, 0},
                           .normals = {0, 0, 1, 0, 0, 1, 0, 0, 1},
                           .morphs = {{"open", 0, {0, 0, 0, 0, 0, 0, 0, -1, 1}}},
                           .indices = {0, 1, 2}}}};
    tidy_meshes(model, {.is_gltf = is_gltf});
    return model.parts.at(0).morphs.at(0).normals;
  };
  CHECK(glm::distance(vector_at(normals_of_morph(false), 0), glm::dvec3(0, -1, -1)) < 1e-6);
  CHECK(normals_of_morph(true).empty());
}

}  // namespace bakewell
