#include <functional>

#include "validators/characters/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("character-lod-pinned", "A character that `forced_lod` holds at one level.",
                "The pin hides outfits that do not keep step, and the character costs as much far away as near.",
                "Give each outfit `lods: {match: <body>}`, then remove `forced_lod`.");

}  // namespace

Findings check_pin(const Subject& subject, const CharacterSpec& character, const ChainFacts& body,
                   const std::vector<Fitting>& fittings) {
  if (!character.forced_lod || *character.forced_lod >= count_of(body.levels) ||
      (body.levels.size() == 1 && std::all_of(fittings.begin(), fittings.end(), std::mem_fn(&Fitting::keeps_step))))
    return {};
  const auto triangles = [](const ChainFacts& mesh, int level) {
    return mesh.levels[std::min(level, count_of(mesh.levels) - 1)].triangles;
  };
  int pinned = triangles(body, *character.forced_lod);
  double farthest = body.levels.back().triangles;
  Names hidden;
  for (const Fitting& fitting : fittings) {
    pinned += triangles(fitting.outfit_facts, fitting.outfit_level(*character.forced_lod));
    farthest += triangles(fitting.outfit_facts, 0) * body.levels.back().ratio;
    if (!fitting.keeps_step() && fitting.is_pinned()) hidden.push_back(fitting.outfit.mesh);
  }
  return {rule.found(
      subject,
      fmt::format(
          "It is pinned to level {}, so it draws {} triangles at any distance, where about {:.0f} would do far away.{}",
          *character.forced_lod, pinned, farthest,
          hidden.empty() ? "" : " The pin hides the wrong level count of " + listed(hidden) + "."))};
}

}  // namespace bakewell
