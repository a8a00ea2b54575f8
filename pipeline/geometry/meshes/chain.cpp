#include "geometry/meshes/chain.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/groups.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/deviation.h"
#include "geometry/meshes/simplifier.h"
#include "geometry/meshes/transforms.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

// A level is used once its error is under a pixel on a screen of this many lines.
constexpr double screen_lines = 1080;

double longest_side_m(const Model& model) {
  const std::vector<glm::dmat4> worlds = world_matrices(model);
  glm::dvec3 low(infinity);
  glm::dvec3 high(-infinity);
  for (const Part& part : model.parts) {
    const Floats positions = part.level == 0 ? model_positions(part, worlds) : Floats{};
    for (size_t vertex = 0; vertex < positions.size() / 3; ++vertex) {
      low = glm::min(low, vector_at(positions, vertex));
      high = glm::max(high, vector_at(positions, vertex));
    }
  }
  return std::max({high.x - low.x, high.y - low.y, high.z - low.z});
}

std::vector<LevelFacts> generate_levels(Model& model, const std::vector<double>& ratios) {
  const auto total = static_cast<double>(triangles_at(model, 0));
  const Instances instances(model);
  std::erase_if(model.parts, [](const Part& part) { return part.level != Part::no_level; });
  Simplifier simplifier(model, instances);
  std::vector<LevelFacts> levels;
  for (const double ratio : ratios) {
    const int wanted = std::max(1, static_cast<int>(std::lround(total * ratio)));
    simplifier.reduce_to(static_cast<size_t>(wanted));
    for (Part& part : simplifier.parts()) {
      part.level = count_of(levels);
      model.parts.push_back(std::move(part));
    }
    levels.push_back({.wanted_triangles = wanted, .ratio = ratio, .seam_share = simplifier.seam_share()});
  }
  return levels;
}

std::vector<LevelFacts> authored_levels(const Model& model) {
  const Names needed_first = needed_bones(model, 0);
  std::vector<LevelFacts> levels;
  for (int level = 0; level < level_count(model); ++level) {
    const auto triangles = static_cast<int>(triangles_at(model, level));
    LevelFacts facts{.wanted_triangles = triangles, .ratio = triangles / static_cast<double>(triangles_at(model, 0))};
    const Names needed = needed_bones(model, level);
    std::set_difference(needed_first.begin(), needed_first.end(), needed.begin(), needed.end(),
                        std::back_inserter(facts.dropped_bones));
    levels.push_back(std::move(facts));
  }
  return levels;
}

Names declared_drops(const Model& model, const ChainRecipe& recipe, int level) {
  Names patterns;
  for (const auto& [from_level, names] : recipe.drop_bones) {
    if (from_level <= level) append(patterns, names);
  }
  return bones_under(model, patterns);
}

}  // namespace

double screen_size_for(double size_m, double error_m, double finer_screen_size) {
  return std::min(size_m / (error_m * screen_lines), 0.8 * finer_screen_size);
}

ChainFacts build_chain(Model& model, const ChainRecipe& recipe) {
  ChainFacts facts{.skeleton = skeleton_of(model), .size_m = longest_side_m(model)};
  facts.levels = recipe.ratios.empty() ? authored_levels(model) : generate_levels(model, recipe.ratios);
  facts.own_levels = count_of(facts.levels);
  for (Part& part : model.parts) {
    // Collision too, so that it can share its data with a mesh that is drawn.
    if (recipe.ratios.empty() || part.level == Part::no_level) part = optimised(part, part.indices);
    if (part.level == Part::no_level) continue;
    move_weights_up(model, part, declared_drops(model, recipe, part.level));
  }
  const std::vector<double> errors_m = level_deviations_m(model);
  for (int level = 0; level < facts.own_levels; ++level) {
    LevelFacts& here = facts.levels[level];
    here.triangles = static_cast<int>(triangles_at(model, level));
    here.weighted_bones = weighted_bones(model, level);
    here.error_m = level == 0 ? 0 : std::max(errors_m[level], facts.levels[level - 1].error_m);
    if (level > 0) here.screen_size = screen_size_for(facts.size_m, here.error_m, facts.levels[level - 1].screen_size);
  }
  while (count_of(facts.levels) < recipe.engine_levels.value_or(0)) {
    LevelFacts made = facts.levels.back();
    made.ratio /= 2;
    made.triangles = made.wanted_triangles = std::max(1, made.triangles / 2);
    facts.levels.push_back(std::move(made));
  }
  facts.levels.resize(static_cast<size_t>(recipe.engine_levels.value_or(facts.own_levels)));
  for (int level = 0; level < count_of(facts.levels); ++level) {
    LevelFacts& here = facts.levels[level];
    const Names dropped = declared_drops(model, recipe, level);
    append(here.dropped_bones, dropped);
    sort_unique(here.dropped_bones);
    if (level >= facts.own_levels)
      std::erase_if(here.weighted_bones, [&](const std::string& bone) { return contains(dropped, bone); });
  }
  return facts;
}

ChainRecipe matching_recipe(const ChainFacts& other) {
  ChainRecipe recipe;
  for (const LevelFacts& level : other.levels) {
    recipe.drop_bones[count_of(recipe.ratios)] = level.dropped_bones;
    recipe.ratios.push_back(level.ratio);
  }
  return recipe;
}

}  // namespace bakewell
