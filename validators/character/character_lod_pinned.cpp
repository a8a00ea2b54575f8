#include <fmt/format.h>

#include <algorithm>

#include "kinds/character/facts.h"
#include "validators/rule.h"

namespace bakewell::character_lod_pinned {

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
  const std::string message = fmt::format(
      "It is pinned to level {}, so it draws {} triangles at any distance, where about {:.0f} would do far away.{}",
      pin, pinned, farthest, hidden.empty() ? "" : " The pin hides the wrong level count of " + listed(hidden) + ".");
  context.report(message).naming(hidden).measuring("triangles", pinned);
}

const Rule rule(
    {.id = "character-lod-pinned",
     .severity = Severity::warning,
     .finds = "A character that `forced_lod` holds at one level.",
     .harm = "The pin hides outfits that do not keep step, and the character costs as much far away as near.",
     .fix = "Give each outfit `lods: {match: <body>}`, then remove `forced_lod`."},
    check);

}  // namespace bakewell::character_lod_pinned
