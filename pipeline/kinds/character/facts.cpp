#include "kinds/character/facts.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <iterator>

namespace bakewell {

bool Fitting::keeps_step() const {
  if (character.sync) return !outfit.gap;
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

Names Fitting::starved_bones(int body_level) const {
  const Names& weighted = outfit_facts.levels[outfit_level(body_level)].weighted_bones;
  const Names& dropped = body_facts.levels[body_level].dropped_bones;
  Names bones;
  std::set_intersection(weighted.begin(), weighted.end(), dropped.begin(), dropped.end(), std::back_inserter(bones));
  return bones;
}

std::string Fitting::advice_to_match() const {
  assert(!matches_body());
  if (!worn.match.empty())
    return fmt::format(
        "Mesh '{}' takes its levels from '{}'. Give body '{}' the same levels as that, or declare the "
        "outfit's file a second time to match this body",
        outfit.mesh, worn.match, character.body);
  if (worn.sets_levels)
    return fmt::format("In the entry of mesh '{}', replace what sets its levels with `lods: {{match: {}}}`",
                       outfit.mesh, character.body);
  return fmt::format("Give mesh '{}' the key `lods: {{match: {}}}`", outfit.mesh, character.body);
}

std::vector<Fitting> CharacterFacts::fittings() const {
  std::vector<Fitting> all;
  for (size_t number = 0; number < outfits.size(); ++number) {
    const OutfitFacts& worn = outfits[number];
    if (worn.chain) all.push_back({spec, spec.outfits[number], body, *worn.chain, worn});
  }
  return all;
}

std::optional<std::string> CharacterFacts::first_absent_bone(const IkSpec& ik) const {
  Names named = ik.chain;
  if (!ik.target_bone.empty()) named.push_back(ik.target_bone);
  const BoneIndex bones(body.skeleton);
  for (const std::string& name : named) {
    if (bones.find(name) < 0) return name;
  }
  return std::nullopt;
}

}  // namespace bakewell
