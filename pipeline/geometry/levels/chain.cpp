#include "geometry/levels/chain.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <limits>
#include "core/geometry.h"
#include "core/groups.h"
#include "geometry/levels/cards.h"
#include "geometry/levels/impostor.h"
#include "geometry/levels/level_maker.h"
#include "geometry/levels/outfit_fit.h"
#include "geometry/meshes/authored.h"
#include "geometry/meshes/transforms.h"
#include "geometry/meshes/vertices.h"

namespace bakewell {
namespace {

// A level is used once its error is under a pixel on a screen of this many lines.
constexpr double screen_lines = 1080;
constexpr double impostor_screen_size = 0.05;

// `lods: auto` halves a mesh until it is this small, or until halving saves little or spoils it.
constexpr size_t fewest_automatic_triangles = 100;
constexpr double least_automatic_saving = 0.25;

constexpr size_t skin_samples_for_lifting = 40'000;
constexpr double most_skin_through_cloth = 0.01;
constexpr int most_further_lifts = 3;

using Origin = LevelFacts::Origin;

struct PlannedLevel {
  MadeLevel made;
  size_t wanted_triangles = 0;
  double ratio = 0;  ///< 0 unless that is what was asked for.
};

std::vector<PlannedLevel> make_levels(const LevelMaker& maker, const ChainRecipe& recipe) {
  MadeLevel whole = maker.whole();
  const auto total = static_cast<double>(whole.triangles);
  std::vector<PlannedLevel> levels;
  const auto finer = [&]() -> const MadeLevel& { return levels.empty() ? whole : levels.back().made; };
  const auto add_unless_repeated = [&](MadeLevel made, size_t wanted) {
    if (levels.empty() || made.triangles < finer().triangles) levels.push_back({std::move(made), wanted});
  };
  for (const double ratio : recipe.ratios) {
    const auto wanted = static_cast<size_t>(std::max(1L, std::lround(total * ratio)));
    levels.push_back({maker.with_triangles(finer(), wanted), wanted, ratio});
  }
  for (const double count : recipe.triangles) {
    const auto wanted = static_cast<size_t>(std::min(count, total));
    add_unless_repeated(maker.with_triangles(finer(), wanted), wanted);
  }
  for (const double error_m : recipe.errors_m) {
    MadeLevel made = maker.within(finer(), error_m);
    const size_t triangles = made.triangles;
    add_unless_repeated(std::move(made), triangles);
  }
  if (recipe.is_automatic) levels.push_back({whole, whole.triangles});
  while (recipe.is_automatic && count_of(levels) < most_automatic_levels &&
         finer().triangles >= fewest_automatic_triangles) {
    MadeLevel made = maker.with_triangles(finer(), finer().triangles / 2);
    const size_t triangles = made.triangles;
    if (static_cast<double>(triangles) > (1 - least_automatic_saving) * static_cast<double>(finer().triangles)) break;
    levels.push_back({std::move(made), triangles});
  }
  return levels;
}

bool has_skin(const Model& model, int level) {
  return std::any_of(model.parts.begin(), model.parts.end(),
                     [&](const Part& part) { return part.level == level && part.skin >= 0; });
}

/// Returns whether it did.
bool fit_over_body(const Model& model, const Model* body, const LevelMaker& maker, std::vector<PlannedLevel>& levels) {
  if (body == nullptr || !has_skin(model, 0)) return false;
  const CoveredSkin skin(*body, shape_of(model, levels.front().made.parts, 0), skin_samples_for_lifting);
  for (int level = 1; level < count_of(levels); ++level) {
    const Shape under = shape_of(*body, body->parts, std::min(level, level_count(*body) - 1));
    const MadeLevel& finer = levels[level - 1].made;
    MadeLevel& made = levels[level].made;
    skin.lift(under, model, made.parts);
    const auto shows_skin = [&] {
      return skin.penetration(under, shape_of(model, made.parts, 0)).share > most_skin_through_cloth;
    };
    // Where lifting is not enough, the cloth needs more triangles, and failing that it must stand farther off.
    while (shows_skin()) {
      MadeLevel fuller = maker.with_triangles(finer, made.triangles * 4 / 3);
      if (fuller.triangles <= made.triangles || fuller.triangles >= finer.triangles) break;
      made = std::move(fuller);
      made.stops_short = true;
      skin.lift(under, model, made.parts);
    }
    for (int lift = 0; lift < most_further_lifts && shows_skin(); ++lift) skin.lift(under, model, made.parts);
  }
  return true;
}

/// Returns whether the silhouettes that it gives are those of the levels as they now are, against level 0.
bool generate_levels(Model& model, const ChainRecipe& recipe, const Looks& looks, const Gauge& gauge, const Model* body,
                     ChainFacts& facts) {
  const auto total = static_cast<double>(triangles_at(model, 0));
  const LevelMaker maker(model, looks, gauge);
  std::vector<PlannedLevel> levels = make_levels(maker, recipe);
  const bool is_lifted = fit_over_body(model, body, maker, levels);
  std::erase_if(model.parts, [](const Part& part) { return part.level != Part::no_level; });
  for (auto& [made, wanted_triangles, ratio] : levels) {
    for (Part& part : made.parts) model.parts.emplace_back(std::move(part)).level = count_of(facts.levels);
    facts.levels.push_back({.wanted_triangles = static_cast<int>(wanted_triangles),
                            .ratio = ratio > 0 ? ratio : static_cast<double>(made.triangles) / total,
                            .join_share = maker.join_share(made),
                            .origin = Origin::generated,
                            .silhouette = made.silhouette,
                            .bent_silhouette = made.bent_silhouette,
                            .stops_short = made.stops_short});
  }
  return !is_lifted;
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

/// Those that some level does not animate.
Names still_bones(const Model& model, const ChainRecipe& recipe, const std::vector<LevelFacts>& authored) {
  Names bones = declared_drops(model, recipe, std::numeric_limits<int>::max());
  for (int level = 0; level < count_of(authored); ++level)
    append(bones, has_skin(model, level) ? authored[level].dropped_bones : Names{});
  return bones;
}

bool has_cards(const Model& model, const Looks& looks) {
  Model cut_outs;
  for (const Part& part : model.parts) {
    if (part.level == 0 && looks.surface_of(part).cutoff > 0) cut_outs.parts.push_back(part);
  }
  return !take_cards(cut_outs, looks).empty();
}

void measure_level(const Model& model, const Gauge& gauge, bool knows_silhouette, int level, ChainFacts& facts) {
  LevelFacts& here = facts.levels[level];
  const LevelFacts& finer = facts.levels[level - 1];
  if (!knows_silhouette || here.origin != Origin::generated) {
    here.silhouette = gauge.cover_by(model.parts, level).kept;
    here.bent_silhouette = gauge.bent_silhouette(model.parts, level);
  }
  here.error_m = std::max(gauge.error_m(model.parts, level), finer.error_m);
  here.screen_size = screen_size_for(facts.size_m, here.error_m, finer.screen_size);
  // Its cards lie far from the surface that they picture, but it looks right until its pixels show.
  if (here.origin == Origin::impostor) here.screen_size = std::min(impostor_screen_size, 0.8 * finer.screen_size);
}

/// Those that the engine makes, or fewer if it takes fewer.
void count_engine_levels(const Model& model, const ChainRecipe& recipe, ChainFacts& facts) {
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
}

}  // namespace

double screen_size_for(double size_m, double error_m, double finer_screen_size) {
  return std::min(size_m / (error_m * screen_lines), 0.8 * finer_screen_size);
}

ChainFacts build_chain(Model& model, const ChainRecipe& recipe, const Looks& looks, const Model* body) {
  const Bounds bounds = bounds_of(shape_of(model, model.parts, 0));
  const glm::dvec3 sides = bounds.high - bounds.low;
  ChainFacts facts{.skeleton = skeleton_of(model),
                   .size_m = std::max({sides.x, sides.y, sides.z}),
                   .has_cards = has_cards(model, looks)};
  if (!recipe.generates()) facts.levels = authored_levels(model);
  // Collision too, so that it can share its data with a mesh that is drawn.
  for (Part& part : model.parts) {
    if (part.level <= 0 || !recipe.generates()) part = optimised(part, part.indices);
  }
  const Names still = still_bones(model, recipe, facts.levels);
  const size_t source_triangles = triangles_at(model, 0);
  std::optional<Gauge> gauge;
  bool knows_silhouettes = false;
  if (recipe.generates())
    knows_silhouettes = generate_levels(model, recipe, looks, gauge.emplace(model, looks, still), body, facts);
  if (recipe.impostor_material) add_impostor(model, *recipe.impostor_material, facts);
  facts.own_levels = count_of(facts.levels);
  if (facts.own_levels > 1 && (!gauge || triangles_at(model, 0) != source_triangles)) {
    gauge.emplace(model, looks, still);
    knows_silhouettes = false;
  }
  std::map<int, Names> drops_by_level;
  for (Part& part : model.parts) {
    if (part.level == Part::no_level) continue;
    const auto [drops, is_new] = drops_by_level.try_emplace(part.level);
    if (is_new) drops->second = declared_drops(model, recipe, part.level);
    move_weights_up(model, part, drops->second);
  }
  facts.levels.front().silhouette = facts.levels.front().bent_silhouette = 1;
  for (int level = 0; level < facts.own_levels; ++level) {
    LevelFacts& here = facts.levels[level];
    here.triangles = static_cast<int>(triangles_at(model, level));
    here.weighted_bones = weighted_bones(model, level);
    here.is_skinned = has_skin(model, level);
    if (level > 0 && gauge) measure_level(model, *gauge, knows_silhouettes, level, facts);
  }
  count_engine_levels(model, recipe, facts);
  return facts;
}

Model bare_levels(const Model& model) {
  Model bare{.skins = model.skins};
  for (const ModelNode& node : model.nodes) bare.nodes.push_back({node.name, node.parent, node.local});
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
  for (const LevelFacts& level : other.levels) {
    recipe.drop_bones[count_of(recipe.ratios)] = level.dropped_bones;
    recipe.ratios.push_back(level.ratio);
  }
  return recipe;
}

}  // namespace bakewell
