#include "geometry/meshes/tidy.h"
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

TEST_CASE("A material that shades along tangents gets them, from its UVs") {
  const auto tangents_of = [](const Floats& uvs) {
    Model model{
        .nodes = {{"Pan"}},
        .parts = {{.material = 0, .positions = {0, 0, 0, 1, 0, 0, 0, 1, 0}, .uv_sets = {uvs}, .indices = {0, 1, 2}}},
        .materials = {{.needs_tangents = true}}};
    tidy_meshes(model);
    const Floats& tangents = model.parts.at(0).tangents;
    return Floats{tangents.at(0), tangents.at(3)};
  };
  CHECK(tangents_of({0, 1, 1, 1, 0, 0}) == Floats{1, 1});
  CHECK(tangents_of({1, 1, 0, 1, 1, 0}) == Floats{-1, -1});
}

}  // namespace bakewell
