#include "validators/characters/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("outfit-bone-starved",
                "An outfit that at some level is weighted to a bone that the body no longer animates.",
                "Those vertices freeze or fly off at that distance.",
                "Give the outfit `lods: {match: <body>}`, which moves the weights to the nearest living bone.");

}  // namespace

Names Fitting::starved_bones(int body_level) const {
  const Names& weighted = outfit_facts.levels[outfit_level(body_level)].weighted_bones;
  const Names& dropped = body_facts.levels[body_level].dropped_bones;
  Names bones;
  std::set_intersection(weighted.begin(), weighted.end(), dropped.begin(), dropped.end(), std::back_inserter(bones));
  return bones;
}

Findings check_starved_bones(const Fitting& fitting) {
  if (!fitting.keeps_step() && !fitting.is_pinned()) return {};
  Names levels;
  Names first_bones;
  for (int level = 0; level < count_of(fitting.body_facts.levels); ++level) {
    if (fitting.is_pinned() && level != fitting.character.forced_lod) continue;
    const Names bones = fitting.starved_bones(level);
    if (bones.empty()) continue;
    levels.push_back(fmt::format("level {} ({})", level, bones == first_bones ? "the same" : listed(bones, 40)));
    if (first_bones.empty()) first_bones = bones;
  }
  if (levels.empty()) return {};
  return {rule.found(
      fitting.subject,
      fmt::format("Outfit '{}' is weighted to bones that body '{}' does not animate at {}.", fitting.outfit.mesh,
                  fitting.character.body, listed(levels)),
      {},
      fmt::format("Give mesh '{}' the key `lods: {{match: {}}}`, which moves those weights to the nearest living bone.",
                  fitting.outfit.mesh, fitting.character.body))};
}

}  // namespace bakewell
