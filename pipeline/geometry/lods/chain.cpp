#include "geometry/lods/chain.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/geometry.h"
#include "core/groups.h"
#include "geometry/lods/chain_maker.h"
#include "geometry/lods/impostor.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/transforms.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

// A level is used once its error is under a pixel on a screen of this many lines.
constexpr double screen_lines = 1080;
constexpr double impostor_screen_size = 0.05;

using Origin = LodFacts::Origin;

/// Returns how each looks beside level 0, unless that has been simplified too.
std::vector<Look> generate_lods(Model& model, const ChainRecipe& recipe, const ErrorMetric& metric,
                                const ChainSetting& setting, ChainFacts& facts) {
  const auto total = static_cast<double>(triangles_at(model, 0));
  const Protection protection = Protection::of(model, setting.material_names, recipe.protect);
  facts.idle_protection = protection.unused_patterns;
  std::vector<PlannedLod> lods = make_lods(model, recipe, metric, protection, setting);
  std::erase_if(model.parts, [](const Part& part) { return part.level != Part::no_level; });
  setting.for_each(lods.size(), [&](size_t level) {
    MadeLod& made = lods[level].made;
    // Level 0 is in order already, unless it has been simplified.
    if (static_cast<double>(made.triangles) == total) return;
    for (Part& part : made.parts) part = optimised(part, part.indices);
  });
  std::vector<Look> looks;
  for (auto& [made, wanted_triangles, ratio] : lods) {
    for (Part& part : made.parts) model.parts.emplace_back(std::move(part)).level = count_of(facts.levels);
    facts.levels.push_back({.wanted_triangles = static_cast<int>(wanted_triangles),
                            .ratio = ratio > 0 ? ratio : static_cast<double>(made.triangles) / total,
                            .origin = Origin::generated,
                            .stake = made.stake});
    looks.push_back(made.look);
  }
  return looks;
}

/// It hangs from the lowest node that holds all that is drawn, and follows the topmost bone of any skin.
void add_impostor(Model& model, int material, ChainFacts& facts) {
  Part cards = impostor_cards(model);
  const auto is_finest = [](const Part& part) { return part.level == 0; };
  const Part& first = *std::find_if(model.parts.begin(), model.parts.end(), is_finest);
  int holder = first.node;
  const auto is_outside = [&](const Part& part) { return is_finest(part) && !descends_from(model, part.node, holder); };
  while (model.nodes[holder].parent >= 0 &&
         (own_level(model.nodes[holder]) || std::any_of(model.parts.begin(), model.parts.end(), is_outside)))
    holder = model.nodes[holder].parent;
  const auto skinned = std::find_if(model.parts.begin(), model.parts.end(),
                                    [&](const Part& part) { return is_finest(part) && part.skin >= 0; });
  const glm::dmat4 world = world_matrices(model)[holder];
  if (skinned != model.parts.end()) {
    const std::vector<int>& joints = model.skins[cards.skin = skinned->skin].joints;
    for (size_t vertex = 0; vertex < cards.vertex_count(); ++vertex) {
      cards.joints.insert(
          cards.joints.end(),
          {static_cast<uint32_t>(std::min_element(joints.begin(), joints.end()) - joints.begin()), 0, 0, 0});
      cards.weights.insert(cards.weights.end(), {1, 0, 0, 0});
    }
  } else if (own_level(model.nodes[holder]) || glm::determinant(world) == 0) {
    model.nodes.push_back({level_name(base_name(model, holder), count_of(facts.levels))});
    holder = count_of(model.nodes) - 1;
  } else {
    transform_part(cards, glm::inverse(world));
    repair_directions(cards);
  }
  cards.node = holder;
  cards.material = material;
  cards.level = count_of(facts.levels);
  const auto triangles = static_cast<int>(cards.triangle_count());
  facts.levels.push_back({.wanted_triangles = triangles,
                          .ratio = triangles / static_cast<double>(triangles_at(model, 0)),
                          .origin = Origin::impostor});
  model.parts.push_back(std::move(cards));
}

std::vector<LodFacts> authored_levels(const Model& model) {
  const Names needed_first = needed_bones(model, 0);
  std::vector<LodFacts> levels;
  for (int level = 0; level < level_count(model); ++level) {
    const auto triangles = static_cast<int>(triangles_at(model, level));
    LodFacts facts{.wanted_triangles = triangles, .ratio = triangles / static_cast<double>(triangles_at(model, 0))};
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

/// Those that some level does not animate.
Names still_bones(const Model& model, const ChainRecipe& recipe, const std::vector<LodFacts>& authored) {
  Names bones = declared_drops(model, recipe, std::numeric_limits<int>::max());
  for (int level = 0; level < count_of(authored); ++level)
    append(bones, has_skin(model, level) ? authored[level].dropped_bones : Names{});
  return bones;
}

/// `looks` has those that are known already.
void measure_lods(const Model& model, const ErrorMetric& metric, std::vector<Look> looks, const ForEach& for_each,
                  ChainFacts& facts) {
  const size_t known = looks.size();
  looks.resize(facts.levels.size());
  for_each(facts.levels.size() - 1, [&](size_t task) {
    const int level = static_cast<int>(task) + 1;
    if (task + 1 >= known) looks[level] = metric.look_of(model.parts, level);
    facts.levels[level].error_m = metric.error_m(model.parts, level);
  });
  for (int level = 1; level < count_of(facts.levels); ++level) {
    LodFacts& here = facts.levels[level];
    const LodFacts& finer = facts.levels[level - 1];
    const Look& look = looks[level];
    here.silhouette = look.at_rest.silhouette;
    here.bent_silhouette = look.bent_silhouette;
    here.paint = look.paint;
    here.shading = look.shading;
    here.patch_m = look.patch_m;
    here.error_m = std::max(here.error_m, finer.error_m);
    here.screen_size = screen_size_for(facts.size_m, std::max(here.error_m, here.patch_m), finer.screen_size);
    // Its cards lie far from the surface that they picture, but it looks right until its pixels show.
    if (here.origin == Origin::impostor) here.screen_size = std::min(impostor_screen_size, 0.8 * finer.screen_size);
  }
}

/// Those that the engine makes, or fewer if it takes fewer.
void count_engine_levels(const Model& model, const ChainRecipe& recipe, ChainFacts& facts) {
  while (count_of(facts.levels) < recipe.engine_levels.value_or(0)) {
    LodFacts made = facts.levels.back();
    made.ratio /= 2;
    made.triangles = made.wanted_triangles = std::max(1, made.triangles / 2);
    facts.levels.push_back(std::move(made));
  }
  facts.levels.resize(static_cast<size_t>(recipe.engine_levels.value_or(facts.own_levels)));
  for (int level = 0; level < count_of(facts.levels); ++level) {
    LodFacts& here = facts.levels[level];
    const Names dropped = declared_drops(model, recipe, level);
    append(here.dropped_bones, dropped);
    sort_unique(here.dropped_bones);
    if (level >= facts.own_levels)
      std::erase_if(here.weighted_bones, [&](const std::string& bone) { return contains(dropped, bone); });
  }
}

}  // namespace

double screen_size_for(double size_m, double error_m, double finer_screen_size) {
  return std::min(size_m / (error_m * screen_lines), 0.8 * finer_screen_size);
}

ChainFacts build_chain(Model& model, const ChainRecipe& recipe, const ChainSetting& setting) {
  const Bounds bounds = bounds_of(shape_of(model, model.parts, 0));
  const glm::dvec3 sides = bounds.high - bounds.low;
  ChainFacts facts{.skeleton = may_be_rigged(model) ? skeleton_of(model) : Skeleton{},
                   .size_m = std::max({sides.x, sides.y, sides.z})};
  if (recipe.generates()) {
    std::erase_if(model.parts, [](const Part& part) { return part.level > 0; });
  } else {
    facts.levels = authored_levels(model);
  }
  // Collision too, so that it can share its data with a mesh that is drawn.
  for (Part& part : model.parts) part = optimised(part, part.indices);
  const Names still = still_bones(model, recipe, facts.levels);
  const size_t source_triangles = triangles_at(model, 0);
  std::optional<ErrorMetric> metric;
  const auto renew_metric = [&]() -> const ErrorMetric& {
    return metric.emplace(model, setting.materials, still, setting.for_each);
  };
  std::vector<Look> looks;
  if (recipe.generates()) looks = generate_lods(model, recipe, renew_metric(), setting, facts);
  if (recipe.impostor_material) add_impostor(model, *recipe.impostor_material, facts);
  facts.own_levels = count_of(facts.levels);
  if (facts.own_levels > 1 && (!metric || triangles_at(model, 0) != source_triangles)) {
    renew_metric();
    looks.clear();
  }
  std::map<int, Names> drops_by_level;
  for (Part& part : model.parts) {
    if (part.level == Part::no_level) continue;
    const auto [drops, is_new] = drops_by_level.try_emplace(part.level);
    if (is_new) drops->second = declared_drops(model, recipe, part.level);
    move_weights_up(model, part, drops->second);
  }
  for (int level = 0; level < facts.own_levels; ++level) {
    LodFacts& here = facts.levels[level];
    here.triangles = static_cast<int>(triangles_at(model, level));
    here.weighted_bones = weighted_bones(model, level);
    here.is_skinned = has_skin(model, level);
  }
  if (metric) {
    facts.has_cards = metric->has_cards();
    measure_lods(model, *metric, std::move(looks), setting.for_each, facts);
  }
  count_engine_levels(model, recipe, facts);
  return facts;
}

Model bare_levels(const Model& model) {
  Model bare{.skins = model.skins};
  for (const ModelNode& node : model.nodes)
    bare.nodes.push_back({.name = node.name, .parent = node.parent, .local = node.local, .is_bone = node.is_bone});
  for (const Part& part : model.parts) {
    if (part.level == Part::no_level) continue;
    Part& own = bare.parts.emplace_back(Part{.node = part.node,
                                             .skin = part.skin,
                                             .level = part.level,
                                             .positions = part.positions,
                                             .joints = part.joints,
                                             .weights = part.weights,
                                             .indices = part.indices});
    for (const MorphTarget& morph : part.morphs) {
      for (size_t i = 0; i < morph.positions.size(); ++i) own.positions[i] += morph.weight * morph.positions[i];
    }
  }
  return bare;
}

ChainRecipe matching_recipe(const ChainFacts& other) {
  ChainRecipe recipe;
  for (const LodFacts& level : other.levels) {
    recipe.drop_bones[count_of(recipe.ratios)] = level.dropped_bones;
    recipe.ratios.push_back(level.ratio);
  }
  return recipe;
}

}  // namespace bakewell
