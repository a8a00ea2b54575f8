#include "validators/characters/rules.h"
#include "validators/rule.h"

namespace bakewell {
namespace {

const Rule rule("outfit-lod-count", "An outfit with another number of levels than the body that wears it.",
                "At a distance the body drops to a level that the outfit lacks, and the outfit tears off or freezes.",
                "Give the outfit `lods: {match: <body>}`, or give its level for each of the body's in a `lod_map`.");

}  // namespace

bool Fitting::keeps_step() const {
  const size_t body_levels = body_facts.levels.size();
  const int outfit_levels = count_of(outfit_facts.levels);
  if (outfit.lod_map.empty()) return outfit_facts.levels.size() == body_levels;
  return outfit.lod_map.size() == body_levels &&
         *std::max_element(outfit.lod_map.begin(), outfit.lod_map.end()) < outfit_levels &&
         (outfit_levels > 1 || body_levels == 1);
}

int Fitting::outfit_level(int body_level) const {
  return body_level < count_of(outfit.lod_map) ? outfit.lod_map[body_level] : body_level;
}

bool Fitting::is_pinned() const {
  const int pin = character.forced_lod.value_or(-1);
  const int outfit_levels = count_of(outfit_facts.levels);
  return pin >= 0 && pin < count_of(body_facts.levels) && outfit_level(pin) < outfit_levels &&
         (pin == 0 || outfit_levels > 1);
}

Findings check_pinned_level(const Subject& subject, const CharacterSpec& character, const ChainFacts& body) {
  const int pin = character.forced_lod.value_or(0);
  if (pin < count_of(body.levels)) return {};
  return {rule.found(subject,
                     fmt::format("It is pinned to level {}, and body '{}' has only {}.", pin, character.body,
                                 counted(body.levels.size(), "level")),
                     {}, "Lower or remove `forced_lod`. Levels count from 0.")};
}

Findings check_lod_count(const Fitting& fitting) {
  if (fitting.keeps_step() || fitting.is_pinned()) return {};
  const std::string& body = fitting.character.body;
  std::string message =
      fmt::format("Outfit '{}' has {} and body '{}' has {}, so they come apart at a distance.", fitting.outfit.mesh,
                  counted(fitting.outfit_facts.levels.size(), "LOD level"), body, fitting.body_facts.levels.size());
  if (!fitting.outfit.lod_map.empty() && fitting.outfit_facts.levels.size() > 1) {
    return {
        rule.found(fitting.subject,
                   fmt::format("The `lod_map` of outfit '{}', which has {}, does not fit body '{}', which has {}.",
                               fitting.outfit.mesh, counted(fitting.outfit_facts.levels.size(), "LOD level"), body,
                               fitting.body_facts.levels.size()),
                   {},
                   fmt::format("Give it {}, each from 0 to {}.", counted(fitting.body_facts.levels.size(), "number"),
                               fitting.outfit_facts.levels.size() - 1))};
  }
  if (!fitting.outfit.lod_map.empty()) message += " A `lod_map` cannot stretch one level over several.";
  if (fitting.character.forced_lod)
    message += fmt::format(" The pin at level {} does not help, as they do not both have that level.",
                           *fitting.character.forced_lod);
  return {rule.found(fitting.subject, message, {},
                     fmt::format("Give mesh '{}' the key `lods: {{match: {}}}`.", fitting.outfit.mesh, body))};
}

}  // namespace bakewell
