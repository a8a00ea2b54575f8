#include <fmt/format.h>

#include <cstdlib>
#include "kinds/character/facts.h"
#include "validators/rule.h"

namespace bakewell::outfit_lod_count {

void check_pin(const CharacterSpec& character, const ChainFacts& body, RuleContext& context) {
  const int pin = character.forced_lod.value_or(0);
  if (pin < count_of(body.levels)) return;
  context.report(fmt::format("It is pinned to level {}, and body '{}' has only {}.", pin, character.body,
                             counted(body.levels.size(), "level")),
                 {}, "Lower or remove `forced_lod`. Levels count from 0.");
}

void check_outfit(const Fitting& fitting, RuleContext& context) {
  if (fitting.keeps_step() || fitting.is_pinned()) return;
  const std::string& body = fitting.character.body;
  std::string message =
      fmt::format("Outfit '{}' has {} and body '{}' has {}, so they come apart at a distance.", fitting.outfit.mesh,
                  counted(fitting.outfit_facts.levels.size(), "LOD level"), body, fitting.body_facts.levels.size());
  if (!fitting.outfit.lod_map.empty() && fitting.outfit_facts.levels.size() > 1) {
    const std::string map_message = fmt::format(
        "The `lod_map` of outfit '{}', which has {}, does not fit body '{}', which has {}.", fitting.outfit.mesh,
        counted(fitting.outfit_facts.levels.size(), "LOD level"), body, fitting.body_facts.levels.size());
    context
        .report_line(fitting.outfit.where, map_message,
                     fmt::format("Give it {}, each from 0 to {}.", counted(fitting.body_facts.levels.size(), "number"),
                                 fitting.outfit_facts.levels.size() - 1))
        .naming({fitting.outfit.mesh, body});
    return;
  }
  if (!fitting.outfit.lod_map.empty()) message += " A `lod_map` cannot stretch one level over several.";
  if (fitting.character.forced_lod)
    message += fmt::format(" The pin at level {} does not help, as they do not both have that level.",
                           *fitting.character.forced_lod);
  context
      .report_line(fitting.outfit.where, message,
                   fmt::format("Give mesh '{}' the key `lods: {{match: {}}}`.", fitting.outfit.mesh, body))
      .naming({fitting.outfit.mesh, body})
      .measuring("levels apart", std::abs(count_of(fitting.body_facts.levels) - count_of(fitting.outfit_facts.levels)));
}

void check(const CharacterFacts& character, RuleContext& context) {
  check_pin(character.spec, character.body, context);
  for (const Fitting& fitting : character.fittings()) check_outfit(fitting, context);
}

const Rule rule(
    {.id = "outfit-lod-count",
     .severity = Severity::error,
     .finds = "An outfit with another number of levels than the body that wears it.",
     .harm = "At a distance the body drops to a level that the outfit lacks, and the outfit tears off or freezes.",
     .fix = "Give the outfit `lods: {match: <body>}`, or give its level for each of the body's in a `lod_map`."},
    check);

}  // namespace bakewell::outfit_lod_count
