#include "kinds/character/remarks.h"

#include <algorithm>

#include "kinds/character/finding_parts.h"
#include "kinds/character/parts.h"

namespace bakewell {
namespace {

bool has_unread_package(const CharacterSpec& spec, const CharacterFacts* facts) {
  const auto is_unread = [&](const std::string& part) {
    return is_package_name(part) && (facts == nullptr || !facts->origins.contains(part));
  };
  const auto has_unread_mesh = [&](const OutfitSpec& outfit) { return is_unread(outfit.mesh); };
  return spec.body.empty() || is_unread(spec.body) ||
         std::any_of(spec.outfits.begin(), spec.outfits.end(), has_unread_mesh) ||
         (facts != nullptr && !spec.ik.empty() && facts->lacks_body_bones());
}

bool lacks_weights(const CharacterFacts& facts) {
  const auto is_package = [&](const OutfitSpec& outfit) {
    return outfit.follows_body && facts.origin_of(outfit.mesh) == PartOrigin::package;
  };
  return !facts.body.levels.back().dropped_bones.empty() &&
         std::any_of(facts.spec.outfits.begin(), facts.spec.outfits.end(), is_package);
}

/// Names, for each thing that was passed over.
struct Gaps {
  Names unread;
  Names unweighed;
  Names unplayed;
  Names unattached;
  Names replacing;
};

constexpr Index<std::pair<AssetId, Gaps>> gaps_index{"gaps in characters"};

void note_outfits(const CharacterFacts& facts, Gaps& gaps) {
  for (const Fitting& fitting : facts.fittings()) {
    const OutfitFacts& worn = fitting.worn;
    if (worn.shape.levels.empty() || worn.is_left_behind) continue;
    if (!worn.fit || !worn.fit->binding.is_attached) gaps.unattached.push_back(fitting.outfit.name());
    if (worn.fit && !worn.fit->replaced.empty()) gaps.replacing.push_back(fitting.outfit.name());
  }
}

}  // namespace

void note_gaps(Build& build, const Declared<CharacterSpec>& character, const CharacterFacts* facts) {
  const auto& [subject, name, spec] = character;
  Gaps gaps;
  if (has_unread_package(spec, facts)) gaps.unread.push_back(name);
  if (facts != nullptr) {
    if (lacks_weights(*facts)) gaps.unweighed.push_back(name);
    if ((!spec.clips.empty() || spec.finds_outfits) && mesh_of_part(build, spec.body) == nullptr)
      gaps.unplayed.push_back(name);
    note_outfits(*facts, gaps);
  }
  build.graph.put(gaps_index, "", {subject.asset, gaps});
}

Names remarks_on_characters(const Build& build, const Wanted& covers) {
  Gaps gaps;
  for (const auto& [character, own] : build.graph.entries(gaps_index)) {
    if (!covers(character)) continue;
    for (const auto list : {&Gaps::unread, &Gaps::unweighed, &Gaps::unplayed, &Gaps::unattached, &Gaps::replacing})
      append(gaps.*list, own.*list);
  }
  Uncast uncast = build.graph.first(uncast_index).value_or(Uncast{});
  for (Names* meshes : {&uncast.bodies, &uncast.garments})
    std::erase_if(*meshes, [&](const std::string& mesh) { return !covers(mesh_id(mesh)); });

  Names remarks;
  const auto remark = [&](const char* start, Names& names) {
    sort_unique(names);
    if (!names.empty()) remarks.push_back(start + listed(names, 4) + ".");
  };
  remark("These characters are not checked in full, as a package of theirs is absent or unread: ", gaps.unread);
  remark("Starved bones are not judged in these, as an outfit has no source file of its own here: ", gaps.unweighed);
  remark("`auto` and `clips` do nothing for these characters, as their body is not declared as a mesh: ",
         gaps.unplayed);
  remark("The fit of these outfits is not judged, as they are neither skinned nor hung on a bone: ", gaps.unattached);
  remark("These outfits are taken to replace a piece of their body, which may come through them: ", gaps.replacing);
  remark("These meshes are bodies that no character has, and `bakewell init` declares them: ", uncast.bodies);
  remark("No character wears these garments, as no body has their bones: ", uncast.garments);
  remark("Characters list these clips, which their files do not hold: ", uncast.idle_clips);
  remark("The clips that these characters list are not held to a body, until their `body` names one that is there: ",
         uncast.bodiless);
  return remarks;
}

}  // namespace bakewell
