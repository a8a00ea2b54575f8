#include "tests/support/lod_models.h"

#include "core/geometry.h"
#include "core/json.h"
#include "formats/gltf_materials.h"
#include "geometry/meshes/node_names.h"
#include "geometry/meshes/shape.h"
#include "geometry/meshes/vertices.h"
#include "tests/support/testing.h"
#include "tools/sample/shapes.h"

namespace bakewell {
namespace {

void add_vector(Floats& stream, const glm::dvec3& vector) {
  for (int axis = 0; axis < 3; ++axis) stream.push_back(static_cast<float>(vector[axis]));
}

glm::dvec3 point_in_ball(Dice& dice) {
  for (;;) {
    const glm::dvec3 point{dice.between(-1, 1), dice.between(-1, 1), dice.between(-1, 1)};
    if (glm::length(point) < 1) return point;
  }
}

void add_swatch(Part& part, Swatch swatch) {
  part.uv_sets[0].insert(part.uv_sets[0].end(), {(static_cast<float>(swatch) + 0.5F) / 4, 0.5F});
}

Model painted_model() {
  return {.nodes = {{"Painted"}},
          .parts = {{.material = 0, .uv_sets = {{}}}},
          .materials = {material_from_json(
              {{"name", "palette"}, {"pbrMetallicRoughness", {{"baseColorTexture", {{"index", 0}}}}}})},
          .textures = {{}},
          .images = {{.path = "palette.tga"}}};
}

}  // namespace

Materials palette_materials() {
  return {{{.image = 0}}, {{4, {200, 0, 0, 255, 240, 240, 240, 255, 0, 0, 0, 255, 240, 240, 240, 255}}}};
}

Swatch quartered(double x, double y) { return x * y > 0 ? Swatch::red : Swatch::white; }

Model make_disc(int rings, const std::function<Swatch(double, double)>& swatch_at) {
  constexpr int sectors = 48;
  Model model = painted_model();
  Part& part = model.parts[0];
  const auto place = [&](double ring, double sector) {
    const double angle = 2 * pi * std::fmod(sector, sectors) / sectors;
    return glm::dvec3(std::cos(angle), std::sin(angle), 0) * (ring / rings) + 0.0;
  };
  for (int ring = 0; ring < rings; ++ring) {
    for (int sector = 0; sector < sectors; ++sector) {
      const glm::dvec3 middle = place(ring + 0.5, sector + 0.5);
      for (const auto& [out, round] : {std::pair(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
        part.indices.push_back(static_cast<uint32_t>(part.vertex_count()));
        add_vector(part.positions, place(ring + out, sector + round));
        add_vector(part.normals, {0, 0, 1});
        add_swatch(part, swatch_at(middle.x, middle.y));
      }
    }
  }
  weld(part);
  return model;
}

void add_ball(Model& model, int rings, const glm::dvec3& centre, const glm::dvec3& radii_m, Swatch swatch) {
  if (model.parts.empty()) model = painted_model();
  Part& part = model.parts[0];
  const Part boulder = make_boulder(rings).parts[0];
  for (const uint32_t index : boulder.indices)
    part.indices.push_back(index + static_cast<uint32_t>(part.vertex_count()));
  for (size_t vertex = 0; vertex < boulder.vertex_count(); ++vertex) {
    const glm::dvec3 outward = glm::normalize(vector_at(boulder.positions, vertex));
    add_vector(part.positions, centre + outward * radii_m);
    add_vector(part.normals, glm::normalize(outward / radii_m));
    add_swatch(part, swatch);
  }
}

Model make_head() {
  Model head;
  add_ball(head, 24, {}, glm::dvec3(1), Swatch::white);
  for (const auto& [x, y, z] : eye_places) add_ball(head, 6, {x, y, z}, glm::dvec3(0.05), Swatch::black);
  return head;
}

Model make_dumbbell() {
  Model dumbbell;
  for (const double y : {-1.4, 1.4}) add_ball(dumbbell, 20, {0, y, 0}, glm::dvec3(1), Swatch::white);
  add_ball(dumbbell, 6, {}, {0.03, 0.6, 0.03}, Swatch::white);
  return dumbbell;
}

Model make_crown(int cards, unsigned seed) {
  constexpr double half_side_m = 0.15;
  Dice dice(seed);
  Part part{.material = 0, .uv_sets = {{}}};
  for (int card = 0; card < cards; ++card) {
    const glm::dvec3 middle = point_in_ball(dice);
    const glm::dvec3 normal = glm::normalize(point_in_ball(dice));
    const glm::dvec3 right = glm::normalize(glm::cross(normal, point_in_ball(dice)));
    for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) part.indices.push_back(4 * static_cast<uint32_t>(card) + corner);
    for (const glm::vec2& uv : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
      const glm::dvec2 offset = half_side_m * (2.0 * glm::dvec2(uv) - 1.0);
      add_vector(part.positions, middle + right * offset.x + glm::cross(normal, right) * offset.y);
      add_vector(part.normals, normal);
      part.uv_sets[0].insert(part.uv_sets[0].end(), {uv.x, uv.y});
    }
  }
  return {.nodes = {{"Crown"}},
          .parts = {part},
          .materials = {material_from_json({{"name", "leaves"}, {"alphaMode", "MASK"}, {"doubleSided", true}})}};
}

Materials cut_out_materials(const std::function<bool(double, double)>& shows) {
  constexpr int side = 32;
  Thumbnail alpha{side};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x)
      alpha.values.insert(alpha.values.end(),
                          {255, 255, 255, shows((x + 0.5) / side, (y + 0.5) / side) ? uint8_t{255} : uint8_t{0}});
  }
  return {{{.image = 0, .cutoff = 0.5, .is_double_sided = true}}, {alpha}};
}

Model make_patchwork(int rings, int cells_a_side) {
  Model model = make_boulder(rings);
  Part& part = model.parts[0];
  part = with_vertices(part, part.indices);
  part.indices = every_vertex(part.vertex_count());
  Floats& uvs = part.uv_sets.emplace_back();
  for (size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
    const auto cell = static_cast<int>(vertex / 6);
    const int row = cell / cells_a_side;
    const glm::dvec3 within = 0.5 + 0.25 * vector_at(part.positions, vertex);
    for (const double value : {cell % cells_a_side + within.x, row + within.y})
      uvs.push_back(static_cast<float>(value / cells_a_side));
  }
  weld(part);
  return model;
}

Model make_chequered_boulder(int rings) {
  Model model = make_boulder(rings);
  const Part whole = model.parts[0];
  const PlacedPart placed{&whole, whole.positions};
  std::array<std::vector<uint32_t>, 3> indices;
  for (size_t first = 0; first < whole.indices.size(); first += 3) {
    const glm::vec3 middle = (placed.corner(first) + placed.corner(first + 1) + placed.corner(first + 2)) / 3.0F;
    const glm::ivec3 cell(glm::floor(middle / 0.15F));
    std::vector<uint32_t>& own = indices.at(middle.x < 0.4F ? 0 : 1 + ((cell.x + cell.y + cell.z) & 1));
    own.insert(own.end(), &whole.indices[first], &whole.indices[first] + 3);
  }
  model.parts.clear();
  for (const std::vector<uint32_t>& own : indices) {
    model.parts.push_back(optimised(whole, own));
    model.parts.back().material = count_of(model.parts) - 1;
  }
  model.materials.resize(indices.size(), model.materials[0]);
  return model;
}

Model make_pebbles(int count) {
  Model model = make_boulder(6);
  const Part one = model.parts[0];
  Part& all = model.parts[0] = {.material = 0};
  Dice dice(1);
  for (int pebble = 0; pebble < count; ++pebble) {
    const glm::dvec3 middle = point_in_ball(dice);
    for (const uint32_t index : one.indices) all.indices.push_back(index + static_cast<uint32_t>(all.vertex_count()));
    for (size_t vertex = 0; vertex < one.vertex_count(); ++vertex)
      add_vector(all.positions, middle + 0.08 * vector_at(one.positions, vertex));
    append(all.normals, one.normals);
  }
  return model;
}

void add_authored_level(Model& model, int level, const std::function<void(Part&)>& edit) {
  Part part = model.parts[0];
  std::string& finest_name = model.nodes[part.node].name;
  const std::string name = parse_level_name(finest_name).value_or(LevelName{finest_name}).base;
  finest_name = level_name(name, 0);
  part.node = count_of(model.nodes);
  part.level = level;
  model.nodes.push_back({level_name(name, level)});
  edit(part);
  model.parts.push_back(std::move(part));
}

}  // namespace bakewell
