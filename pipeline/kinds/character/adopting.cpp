#include "kinds/character/adopting.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/json.h"
#include "core/paths.h"
#include "geometry/characters/clip_fit.h"
#include "kinds/character/finding_parts.h"
#include "kinds/character/spec.h"
#include "kinds/clip/adopting.h"
#include "kinds/mesh/model_import.h"

namespace bakewell {
namespace {

enum class Suits { not_at_all, badly, well };

class ClipCasting {
 public:
  ClipCasting(const std::map<std::string, const ClipRig*>& clips, const std::vector<const Anatomy*>& bodies)
      : names_(keys_of(clips)), suits_(bodies.size()), has_a_body_(clips.size()) {
    in_parallel(bodies.size(), [&](size_t body) {
      for (const auto& [name, rig] : clips) {
        const ClipFit fit = fit_clip(*rig, *bodies[body]);
        const Suits if_kin = fit.is_sound(usual_limb_tolerance) ? Suits::well : Suits::badly;
        suits_[body].push_back(fit.bones_in_common == 0 ? Suits::not_at_all : if_kin);
      }
    });
    for (const std::vector<Suits>& suits : suits_) {
      for (size_t clip = 0; clip < suits.size(); ++clip)
        has_a_body_[clip] = has_a_body_[clip] || suits[clip] == Suits::well;
    }
  }

  /// As wide as takes in no other body's clip, so that one which is added or saved over later is checked too.
  Names patterns_for(size_t body) const {
    Names patterns;
    for (size_t clip = 0; clip < names_.size(); ++clip) {
      if (suits_[body][clip] != Suits::well || (!patterns.empty() && name_matches(patterns.back(), names_[clip])))
        continue;
      patterns.push_back(widest_pattern(body, names_[clip]));
    }
    return patterns;
  }

 private:
  std::string widest_pattern(size_t body, const std::string& name) const {
    for (size_t end = name.find_first_of("/_-@ "); end != std::string::npos;
         end = name.find_first_of("/_-@ ", end + 1)) {
      const std::string start = name.substr(0, end + 1);
      const bool is_folder = start.ends_with('/');
      if ((is_folder || name.find('/', end) == std::string::npos) && may_play_all_from(body, start))
        return start + (is_folder ? "**" : "*");
    }
    return name;
  }

  /// One that suits it badly, and no other body well, is most likely its own and broken.
  bool may_play_all_from(size_t body, const std::string& start) const {
    int balance = 0;
    for (auto name = std::lower_bound(names_.begin(), names_.end(), start);
         name != names_.end() && name->starts_with(start); ++name) {
      const auto clip = static_cast<size_t>(name - names_.begin());
      const Suits suits = suits_[body][clip];
      if (suits == Suits::not_at_all || (suits == Suits::badly && has_a_body_[clip])) return false;
      balance += suits == Suits::well ? 1 : -1;
    }
    return balance >= 0;
  }

  Names names_;
  std::vector<std::vector<Suits>> suits_;  ///< By body, and then by clip.
  std::vector<bool> has_a_body_;
};

Troupe troupe_with_new_meshes(NewProject& project) {
  Troupe troupe = troupe_of(project.build);
  for (const auto& [path, summary] : summaries_of(project)) {
    if (const std::string name = project.name_given_to(path); summary.has_meshes && !name.empty())
      troupe.add(name, path, summary.anatomy, false);
  }
  return troupe;
}

}  // namespace

void adopt_characters(NewProject& project) {
  const Troupe troupe = troupe_with_new_meshes(project);
  const std::vector<size_t> bodies = cast_of(troupe.members).bodies;
  std::vector<const Anatomy*> anatomies;
  Names meshes;
  for (const size_t body : bodies) {
    anatomies.push_back(troupe.members[body].anatomy);
    meshes.push_back(troupe.names[body]);
  }
  const Project& known = project.build.project();
  const auto& declared = known.declared<CharacterSpec>();
  if (std::any_of(declared.begin(), declared.end(), [](const auto& own) { return own.spec.finds_bodies; })) return;
  const Names names = names_of_characters(known, meshes);
  const ClipCasting clips(clips_known_to(project), anatomies);
  const std::set<std::string> worn = typed_outfits(known);
  size_t count = 0;
  for (size_t number = 0; number < bodies.size(); ++number) {
    if (troupe.members[bodies[number]].is_declared_body || worn.contains(meshes[number])) continue;
    Names patterns = clips.patterns_for(number);
    std::transform(patterns.begin(), patterns.end(), patterns.begin(), json_quoted);
    const std::string played = patterns.empty() ? "auto" : "[auto, " + joined(patterns, ", ") + "]";
    project.add_entry(
        "characters", names[number],
        fmt::format(" {{body: {}, outfits: auto, clips: {}, optional: true}}\n", json_quoted(meshes[number]), played));
    ++count;
  }
  if (count > 0) project.add_entry("characters", "others", " {body: auto, outfits: auto, clips: auto}\n");
  project.count(count, "character");
  if (count > 0)
    project.closing_advice +=
        "# `body: auto` is every whole character that no other entry has, so files may be added and renamed freely.\n"
        "# `outfits: auto` is every garment that is bound to the body's skeleton, those added later too.\n"
        "# To choose them, give names or patterns: `outfits: [people/shirt, people/hats/**]`.\n";
}

}  // namespace bakewell
