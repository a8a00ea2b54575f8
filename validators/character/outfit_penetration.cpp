#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include "kinds/character/facts.h"
#include "validators/rule.h"

namespace bakewell::outfit_penetration {

constexpr Limit most_share{
    .usual = 0.02,
    .range = {0, 1},
    .meaning = "the share of the skin that an outfit covers which may come through it by over 3 mm"};

// Modular parts overlap only at a cuff, where a few specks are a large share.
constexpr double least_area_m2 = 0.001;

void check(const CharacterFacts& character, RuleContext& context) {
  for (size_t number = 0; number < character.spec.outfits.size(); ++number) {
    const OutfitSpec& outfit = character.spec.outfits[number];
    Names levels;
    const LevelPenetration* worst = nullptr;
    for (const LevelPenetration& found : character.penetrations) {
      // A pinned character shows only one level.
      const bool is_shown = character.spec.forced_lod.value_or(found.level) == found.level;
      const bool is_large = found.skin.share > context.limit(most_share) && found.skin.area_m2 >= least_area_m2;
      if (found.outfit != number || !is_shown || !is_large) continue;
      levels.push_back(std::to_string(found.level));
      if (worst == nullptr || found.skin.share > worst->skin.share) worst = &found;
    }
    if (worst == nullptr) continue;
    const double depth_mm = std::round(1000 * worst->skin.depth_m);
    const double percent = std::round(100 * worst->skin.share);
    const std::string message = fmt::format(
        "Body '{}' comes through outfit '{}' at {} {}. At level {} it shows in {:.0f}% of what was covered, by up "
        "to {:.0f} mm, near bone '{}'.",
        character.spec.body, outfit.mesh, levels.size() == 1 ? "level" : "levels", listed(levels), worst->level,
        percent, depth_mm, worst->skin.bone);
    const std::string fix =
        fmt::format("Move that level of the outfit outward, or give mesh '{}' the key `lods: {{match: {}}}`.",
                    outfit.mesh, character.spec.body);
    context.report_line(outfit.where, message, fix)
        .naming({outfit.mesh, character.spec.body})
        .measuring("percent", percent)
        .measuring("millimetres", depth_mm);
  }
}

const Rule rule({.id = "outfit-penetration",
                 .severity = Severity::warning,
                 .finds = "A level at which the body comes through cloth that covered it at level 0, over at least 10 "
                          "square centimetres.",
                 .harm = "Patches of skin flicker through the clothes at that distance.",
                 .fix = "Move that level of the outfit outward, or have it made with `lods: {match: BODY}`.",
                 .limits = {most_share}},
                check);

}  // namespace bakewell::outfit_penetration
