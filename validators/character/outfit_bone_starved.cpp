#include <fmt/format.h>

#include "diagnostics/rule.h"
#include "kinds/character/facts.h"

namespace bakewell::outfit_bone_starved {

std::string fix_for(const Fitting& fitting, bool is_packaged) {
  if (is_packaged)
    return "Add those bones to the outfit's Bones to Remove at that level in the editor, and regenerate it.";
  if (is_package_name(fitting.character.body))
    return fmt::format("List those bones under `drop_bones` for mesh '{}', which moves their weights.",
                       fitting.outfit.mesh);
  if (fitting.matches_body()) return "Take out its `lod_map`, which shows a level with one that it was not made for.";
  return fitting.advice_to_match() + ", which moves those weights to the nearest living bone.";
}

void check_outfit(const Fitting& fitting, bool is_packaged, RuleContext& context) {
  if (!fitting.outfit.follows_body || !fitting.outfit.node.empty()) return;
  if (!fitting.keeps_step() && !fitting.is_pinned()) return;
  Names levels;
  Names first_bones;
  for (int level = 0; level < count_of(fitting.body_facts.levels); ++level) {
    if (fitting.is_pinned() && level != fitting.character.forced_lod) continue;
    const Names bones = fitting.starved_bones(level);
    if (bones.empty()) continue;
    levels.push_back(fmt::format("level {} ({})", level, bones == first_bones ? "the same" : listed(bones, 40)));
    if (first_bones.empty()) first_bones = bones;
  }
  if (levels.empty()) return;
  const std::string message = fmt::format("Outfit '{}' is weighted to bones that body '{}' does not animate at {}.",
                                          fitting.outfit.mesh, fitting.character.body, listed(levels));
  context.report_line(fitting.outfit.where, message, fix_for(fitting, is_packaged))
      .naming({fitting.outfit.mesh})
      .caused_by(fitting.outfit.mesh)
      .measuring("levels", count_of(levels))
      .measuring("bones", count_of(first_bones));
}

void check(const CharacterFacts& character, RuleContext& context) {
  for (const Fitting& fitting : character.fittings())
    check_outfit(fitting, character.origin_of(fitting.outfit.mesh) != PartOrigin::mesh, context);
}

const Rule rule({.id = "outfit-bone-starved",
                 .severity = Severity::error,
                 .finds = "An outfit that at some level is weighted to a bone that the body no longer animates.",
                 .harm = "Those vertices freeze or fly off at that distance.",
                 .fix = "Give the outfit `lods: {match: <body>}`, which moves the weights to the nearest living bone."},
                check);

}  // namespace bakewell::outfit_bone_starved
