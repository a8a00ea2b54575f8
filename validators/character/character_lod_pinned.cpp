#include <fmt/format.h>

#include <algorithm>

#include "diagnostics/rule.h"
#include "kinds/character/facts.h"

namespace bakewell::character_lod_pinned {

constexpr const char* fix_in_blueprint =
    "Give each outfit as many levels as the body, then set Forced LOD to -1 in the LODSync component.";

std::string unknown_cost_text(int pin) {
  return fmt::format("It is pinned to level {}, so it costs as much far away as close by.", pin);
}

void check_blind_pin(const BlindPin& pin, RuleContext& context) {
  context.report(unknown_cost_text(pin.level), {}, fix_in_blueprint);
}

std::string fix_for(const CharacterFacts& character, bool has_only_meshes) {
  if (character.spec.sync) return fix_in_blueprint;
  if (!has_only_meshes) return "Give each outfit as many levels as the body in the editor, then remove `forced_lod`.";
  const std::vector<Fitting> fittings = character.fittings();
  const auto astray = std::find_if_not(fittings.begin(), fittings.end(), std::mem_fn(&Fitting::keeps_step));
  if (astray == fittings.end()) return "Remove `forced_lod`, as every outfit keeps step with the body.";
  return astray->worn.sets_levels ? "Remove `forced_lod`, and do what `outfit-lod-count` then says." : "";
}

void check(const CharacterFacts& character, RuleContext& context) {
  const ChainFacts& body = character.body;
  const std::vector<Fitting> fittings = character.fittings();
  if (!character.spec.forced_lod || *character.spec.forced_lod >= count_of(body.levels)) return;
  const int pin = *character.spec.forced_lod;
  const bool all_keep_step = std::all_of(fittings.begin(), fittings.end(), std::mem_fn(&Fitting::keeps_step));
  if (body.levels.size() == 1 && all_keep_step) return;
  const auto triangles = [](const ChainFacts& mesh, int level) {
    return mesh.levels[std::min(level, count_of(mesh.levels) - 1)].triangles;
  };
  int pinned = triangles(body, pin);
  double farthest = body.levels.back().triangles;
  Names hidden;
  for (const Fitting& fitting : fittings) {
    pinned += triangles(fitting.outfit_facts, fitting.outfit_level(pin));
    farthest += triangles(fitting.outfit_facts, 0) * body.levels.back().ratio;
    if (!fitting.keeps_step() && fitting.is_pinned()) hidden.push_back(fitting.outfit.mesh);
  }
  const auto& sync = character.spec.sync;
  const int typed_pin = sync ? sync->forced_level.value_or(pin) : pin;
  const auto is_package = [](const auto& entry) { return entry.second == PartOrigin::package; };
  const bool knows_cost = std::none_of(character.origins.begin(), character.origins.end(), is_package);
  std::string message = knows_cost ? fmt::format(
                                         "It is pinned to level {}, so it draws {} triangles at any distance, where "
                                         "about {:.0f} would do far away.",
                                         typed_pin, pinned, farthest)
                                   : unknown_cost_text(typed_pin);
  if (!hidden.empty()) message += " The pin hides the wrong level count of " + listed(hidden) + ".";
  Finding& finding = context.report(message, {}, fix_for(character, knows_cost)).naming(hidden);
  if (knows_cost) finding.measuring("triangles", pinned);
}

const Rule rule(
    {.id = "character-lod-pinned",
     .severity = Severity::warning,
     .finds = "A character that `forced_lod`, or a Blueprint's Forced LOD, holds at one level.",
     .harm = "The pin hides outfits that do not keep step, and the character costs as much far away as near.",
     .fix = "Give each outfit `lods: {match: <body>}`, then remove `forced_lod`."},
    check, check_blind_pin);

}  // namespace bakewell::character_lod_pinned
