#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include "diagnostics/rule.h"
#include "kinds/character/facts.h"

namespace bakewell::outfit_penetration {

constexpr Limit most_share{
    .usual = 0.02,
    .range = {0, 1},
    .meaning =
        "the share of the skin that an outfit covers which may come through it by over 3 mm, or twice that in a pose"};

// A pose passes in a moment, and the ones that are tried are the most extreme.
constexpr double allowance_in_a_pose = 2;
// Parts that only meet at a seam cover little of each other, so an outfit is taken to cover this much of its own area.
constexpr double least_cover_of_outfit = 0.5;
// Less than this is a few pixels, even from close by.
constexpr double least_area_m2 = 0.001;

std::string how_much(const Penetration& found) {
  return fmt::format("it shows in {:.0f}% of what {} covered, by up to {:.0f} mm, near bone '{}'",
                     std::round(100 * found.share), found.level == 0 && !found.stance ? "should be" : "was",
                     std::round(1000 * found.depth_m), found.bone);
}

Finding& report(const Fitting& fitting, const Penetration& worst, const std::string& when, const std::string& fix,
                RuleContext& context) {
  const std::string outfit = fitting.outfit.name();
  const std::string message =
      fmt::format("Body '{}' comes through outfit '{}' {} {}.", fitting.character.body, outfit, when, how_much(worst));
  return context.report_line(fitting.outfit.where, message, fix)
      .naming({outfit, fitting.character.body})
      .caused_by(outfit)
      .measuring("percent", std::round(100 * worst.share))
      .measuring("millimetres", std::round(1000 * worst.depth_m));
}

std::string fix_for_lower_levels(const Fitting& fitting) {
  if (!fitting.outfit.node.empty())
    return "Move that level of the outfit outward. If its levels are made, declare it as a mesh of its own with "
           "`nodes`, and have that match the body.";
  if (fitting.matches_body() && !fitting.outfit.lod_map.empty())
    return "Take out its `lod_map`, which shows a level with one that it was not made for.";
  if (fitting.matches_body())
    return "Its levels are already lifted as far as they may be. Ask for fewer levels of the body, or model the outfit "
           "looser.";
  return fitting.advice_to_match() + ", or move that level of the outfit outward.";
}

void check_outfit(const CharacterFacts& character, const Fitting& fitting, const Fit& fit, RuleContext& context) {
  const Penetration* at_rest = nullptr;
  const Penetration* posed = nullptr;
  const Penetration* lower = nullptr;
  Names levels;
  for (const Penetration& found : fit.penetrations) {
    // A pinned character shows only one level.
    const bool is_shown = character.spec.forced_lod.value_or(found.level) == found.level;
    const double most = context.limit(most_share) * (found.stance ? allowance_in_a_pose : 1);
    if (!is_shown || found.share <= most || found.area_m2 < least_area_m2) continue;
    if (found.level == 0) {
      if (found.area_m2 > most * least_cover_of_outfit * fit.cloth_m2) (found.stance ? posed : at_rest) = &found;
      continue;
    }
    levels.push_back(std::to_string(found.level));
    if (lower == nullptr || found.share > lower->share) lower = &found;
  }
  if (lower != nullptr)
    report(fitting, *lower,
           fmt::format("at {} {}. At level {}", levels.size() == 1 ? "level" : "levels", listed(levels), lower->level),
           fix_for_lower_levels(fitting), context);
  if (at_rest != nullptr) {
    report(fitting, *at_rest, "at level 0. In the bind pose",
           "Move the outfit outward there, or delete the skin under it. If it is for another body, leave it out of "
           "this one's `outfits`.",
           context)
        .naming({"level 0"})
        .caused_by(fitting.outfit.name() + " at level 0");
  } else if (posed != nullptr) {
    const Stance& stance = character.stances.at(posed->stance.value());
    report(fitting, *posed, fmt::format("when it moves. In clip '{}' at {:.2f} s", stance.clip, stance.time_s),
           "Copy the body's skin weights to the outfit there, or delete the skin under it.", context)
        .naming({"posed"})
        .caused_by(fitting.outfit.name() + " posed");
  }
}

void check(const CharacterFacts& character, RuleContext& context) {
  for (const Fitting& fitting : character.fittings()) {
    if (const auto& fit = fitting.worn.fit) check_outfit(character, fitting, *fit, context);
  }
}

const Rule rule(
    {.id = "outfit-penetration",
     .severity = Severity::warning,
     .finds = "A body that comes through an outfit over at least 10 square centimetres: at level 0, in a pose "
              "from its clips, or at a lower level. Hems and other edges that are tucked in do not count.",
     .harm = "Patches of skin show through the clothes.",
     .fix = "Move the outfit outward or copy the body's weights to it. For a lower level, have that made "
            "with `lods: {match: BODY}`.",
     .limits = {most_share}},
    check);

}  // namespace bakewell::outfit_penetration
