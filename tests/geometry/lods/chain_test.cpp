#include "geometry/lods/chain.h"

#include <map>

#include "core/groups.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/tidy.h"
#include "geometry/meshes/transforms.h"
#include "tests/support/lod_models.h"
#include "tests/support/testing.h"
#include "tools/sample/shapes.h"

namespace bakewell {
namespace {

int open_edges(const Model& model, int level) {
  using Place = std::array<float, 3>;
  std::map<std::pair<Place, Place>, int> balance;
  for (const Part& part : model.parts) {
    const auto place = [&](size_t i) {
      return Place{part.positions[3 * part.indices[i]], part.positions[3 * part.indices[i] + 1],
                   part.positions[3 * part.indices[i] + 2]};
    };
    for (size_t i = 0; i < part.indices.size() && part.level == level; ++i) {
      const Place to = place(i % 3 == 2 ? i - 2 : i + 1);
      ++balance[{place(i), to}];
      --balance[{to, place(i)}];
    }
  }
  return static_cast<int>(
      std::count_if(balance.begin(), balance.end(), [](const auto& edge) { return edge.second != 0; }));
}

/// A boulder with a normal for each face, in two parts that meet at its equator.
Model faceted_boulder() {
  Model model = make_boulder(24);
  const Part whole = model.parts[0];
  model.parts.assign(2, {});
  for (size_t i = 0; i < whole.indices.size(); ++i) {
    Part& part = model.parts[2 * (i - i % 3) < whole.indices.size() ? 0 : 1];
    part.indices.push_back(static_cast<uint32_t>(part.vertex_count()));
    for (size_t axis = 0; axis < 3; ++axis) part.positions.push_back(whole.positions[3 * whole.indices[i] + axis]);
    const glm::dvec3 corner = vector_at(whole.positions, whole.indices[i - i % 3]);
    const glm::dvec3 normal = glm::cross(vector_at(whole.positions, whole.indices[i - i % 3 + 1]) - corner,
                                         vector_at(whole.positions, whole.indices[i - i % 3 + 2]) - corner);
    for (int axis = 0; axis < 3; ++axis) part.normals.push_back(static_cast<float>(normal[axis] * 1000));
  }
  tidy_meshes(model);
  return model;
}

std::vector<int> counts_for(Model model, const ChainRecipe& recipe) {
  std::vector<int> counts;
  for (const LodFacts& level : build_chain(model, recipe).levels) counts.push_back(level.triangles);
  return counts;
}

}  // namespace

TEST_CASE("A flat-shaded mesh in two parts reaches its ratios with no crack") {
  Model model = faceted_boulder();
  const ChainFacts facts = build_chain(model, {{1, 0.5, 0.25, 0.125}});
  for (int level = 1; level < 4; ++level) {
    CHECK(facts.levels[level].triangles <= 1.1 * facts.levels[level].wanted_triangles);
    CHECK(open_edges(model, level) == 0);
    CHECK(facts.levels[level].error_m < 0.1);
    CHECK(facts.levels[level].screen_size < facts.levels[level - 1].screen_size);
  }
}

TEST_CASE("Borders between materials give way where they would cost the shape") {
  Model rock = make_chequered_boulder(24);
  const ChainFacts facts = build_chain(rock, {{1, 0.0625}});
  CHECK(facts.levels[1].triangles <= facts.levels[1].wanted_triangles);
  CHECK(facts.levels[1].silhouette > 0.9);
  CHECK(open_edges(rock, 1) == 0);
}

TEST_CASE("A level that has its shape and not its paint is shown only once that cannot be seen") {
  Model shield = make_disc(4, quartered);
  add_authored_level(shield, 1, [](Part& /*part*/) {});
  add_authored_level(shield, 2, [](Part& /*part*/) {});
  Part& striped = shield.parts[2];
  const int node = striped.node;
  striped = make_disc(2, [](double x, double) { return x > 0 ? Swatch::red : Swatch::white; }).parts[0];
  striped.node = node;
  striped.level = 2;
  const ChainFacts facts = build_chain(shield, {}, {palette_materials()});
  CHECK(facts.levels[1].screen_size == 0.8);
  const LodFacts& wrong = facts.levels[2];
  CHECK(wrong.error_m < 1e-5);
  CHECK_NEAR(wrong.paint, 0.5, 0.03);
  CHECK_NEAR(wrong.screen_size, 2 / (1080 * wrong.patch_m), 1e-9);
  CHECK(wrong.screen_size < 0.005);
}

TEST_CASE("Where level 0 is simplified too, the rest keep their paint beside that") {
  for (const double first : {300, 200, 140}) {
    Model target = make_disc(16, [](double x, double y) {
      return static_cast<int>(8 * std::hypot(x, y)) % 2 == 0 ? Swatch::red : Swatch::white;
    });
    const ChainFacts facts = build_chain(target, {.triangles = {first, 30, 20}}, {palette_materials()});
    CAPTURE(first);
    REQUIRE(facts.levels.size() == 3);
    CHECK(facts.levels[1].paint <= 0.04);
    CHECK(facts.levels[2].paint <= 0.1);
  }
}

TEST_CASE("No level is ever empty") {
  Model model = make_boulder(4);
  tidy_meshes(model);
  for (const LodFacts& level : build_chain(model, {{1, 0.01, 1e-9}}).levels) CHECK(level.triangles > 0);
}

TEST_CASE("A dropped bone's weights pass to its parent, and morphs reach every level") {
  Model model = make_figure(Figure::shirt);
  model.parts[0].morphs = {{"swell", 0, model.parts[0].normals}};
  tidy_meshes(model);
  const ChainFacts facts = build_chain(model, {{1, 0.5, 0.25}, {{2, {"forearm_l"}}}});
  CHECK(contains(facts.levels[1].weighted_bones, "finger_l"));
  CHECK(facts.levels[2].dropped_bones == Names{"finger_l", "forearm_l"});
  CHECK(facts.levels[2].weighted_bones == Names{"finger_r", "forearm_r", "hips", "spine", "upperarm_l", "upperarm_r"});
  for (const Part& part : model.parts) {
    CHECK(part.morphs.at(0).positions.size() == part.positions.size());
    for (size_t i = 0; i < part.weights.size(); i += 4)
      REQUIRE(std::abs(part.weights[i] + part.weights[i + 1] + part.weights[i + 2] + part.weights[i + 3] - 1) < 1e-6);
  }
}

TEST_CASE("Levels are read from names in any case, and collision shapes are not counted") {
  Model model = make_boulder(4);
  model.nodes = {{"Rock"}, {"Rock_lod1"}, {"UCX_Rock"}, {"Moss"}};
  model.parts.resize(4, model.parts[0]);
  for (int node = 0; node < 4; ++node) model.parts[node].node = node;
  const size_t one = model.parts[0].triangle_count();
  assign_levels(model);
  CHECK(level_count(model) == 2);
  CHECK(triangles_at(model, 0) == 2 * one);
  CHECK(triangles_at(model, 1) == 2 * one);
  CHECK(triangles_at(model, Part::no_level) == one);
}

TEST_CASE("`triangles` are the most that each level has, and no level repeats the one before") {
  const Model rock = make_boulder(16);
  const auto all = static_cast<int>(triangles_at(rock, 0));
  const std::vector<int> counts = counts_for(rock, {.triangles = {9000, 5000, 400}});
  REQUIRE(counts.size() == 2);
  CHECK(counts[0] == all);
  CHECK_NEAR(counts[1], 390, 10);
  CHECK_NEAR(counts_for(rock, {.triangles = {400}}).at(0), 390, 10);
  CHECK(counts_for(rock, {.errors_m = {0, 1e-7, 0.05}}).size() == 2);
}

TEST_CASE("`lods: auto` gives a large mesh many levels, and a small one none") {
  CHECK(counts_for(make_boulder(4), {.is_automatic = true}).size() == 1);
  const std::vector<int> counts = counts_for(make_boulder(32), {.is_automatic = true});
  CHECK(counts.size() >= 5);
  for (size_t level = 1; level < counts.size(); ++level) CHECK(counts[level] <= 0.75 * counts[level - 1]);
}

TEST_CASE("No generated level falls under its share of the silhouette, whatever is asked") {
  Dice dice(7);
  for (int round = 0; round < 6; ++round) {
    Model model = round % 2 == 0 ? make_pebbles(5 + dice.below(30)) : make_figure(Figure::body);
    const ChainFacts facts = build_chain(model, {{1, dice.between(0.05, 0.5), dice.between(0.001, 0.03)}});
    CAPTURE(round);
    for (const LodFacts& level : facts.levels) CHECK(std::min(level.silhouette, level.bent_silhouette) >= 0.85);
  }
}

}  // namespace bakewell
