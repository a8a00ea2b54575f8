#include "kinds/character/finding_parts.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/encoding.h"
#include "core/paths.h"
#include "geometry/characters/clip_fit.h"
#include "kinds/character/build.h"
#include "kinds/character/parts.h"
#include "kinds/clip/found_clips.h"
#include "kinds/mesh/build.h"
#include "kinds/mesh/outlines.h"
#include "sources/adopter.h"

namespace bakewell {
namespace {

bool depends_on_content(const Project& project, const CharacterSpec& spec) {
  const auto is_found = [&](const std::string& clip) { return project.find<ClipSpec>(clip)->spec.is_found; };
  return spec.finds_bodies || spec.finds_outfits || spec.finds_clips ||
         std::any_of(spec.clips.begin(), spec.clips.end(), is_found);
}

/// So that checking one crate reads no other mesh.
bool may_touch_a_character(Build& build, const Wanted& is_planned) {
  const auto& characters = build.project().declared<CharacterSpec>();
  const auto& clips = build.project().declared<ClipSpec>();
  const auto& meshes = build.project().declared<MeshSpec>();
  const auto is_open = [&](const auto& character) { return depends_on_content(build.project(), character.spec); };
  if (std::none_of(characters.begin(), characters.end(), is_open)) return false;
  const auto is_open_and_planned = [&](const auto& own) { return is_open(own) && is_planned(own.subject.asset); };
  if (std::any_of(characters.begin(), characters.end(), is_open_and_planned) ||
      std::any_of(clips.begin(), clips.end(), [&](const auto& clip) { return is_planned(clip.subject.asset); }))
    return true;
  std::atomic<bool> is_any_rigged = false;
  in_parallel(meshes.size(), [&](size_t number) {
    if (is_any_rigged || !is_planned(meshes[number].subject.asset)) return;
    if (!outline_of(build, meshes[number]).anatomy.pieces.empty()) is_any_rigged = true;
  });
  return is_any_rigged;
}

class PartFinder {
 public:
  explicit PartFinder(Build& build)
      : build_(build),
        project_(build.project()),
        troupe_(troupe_of(build)),
        cast_(cast_of(troupe_.members)),
        bodies_(project_.contents.get<MeshContext>().bodies) {
    const auto& entries = project_.declared<ClipSpec>();
    clips_.resize(entries.size());
    build.run_shared("Reading clips", entries.size(), [&](size_t i) { clips_[i] = clips_of_entry(build, entries[i]); });
    const std::set<std::string> worn = typed_outfits(project_);
    for (const size_t body : cast_.bodies) {
      if (!troupe_.members[body].is_declared_body && !worn.contains(troupe_.names[body]))
        uncast_.bodies.push_back(troupe_.names[body]);
    }
    for (const size_t garment : cast_.unworn) {
      if (!worn.contains(troupe_.names[garment])) uncast_.garments.push_back(troupe_.names[garment]);
    }
  }

  Redeclared find() && {
    for (const auto& character : project_.declared<CharacterSpec>()) {
      if (character.spec.finds_bodies) {
        add_found_characters(character);
      } else {
        changes_.declarations.push_back(declaration_with_parts(character));
      }
    }
    declare_clips();
    uncast_.bodiless = project_.contents.get<BodilessCharacters>().names;
    build_.graph.put(uncast_index, "", uncast_);
    return std::move(changes_);
  }

 private:
  void add_found_characters(const Declared<CharacterSpec>& entry) {
    changes_.withdrawn.push_back(entry.subject.asset);
    const Names bodies = std::exchange(uncast_.bodies, {});
    const Names names = names_of_characters(project_, bodies);
    for (size_t i = 0; i < bodies.size(); ++i) {
      Declared<CharacterSpec> character{{character_id(names[i]), entry.subject.where}, names[i], entry.spec};
      character.spec.body = bodies[i];
      bodies_.insert(bodies[i]);
      changes_.declarations.push_back(declaration_with_parts(character));
      MeshEntry mesh = entry_of_mesh(project_, *project_.find<MeshSpec>(bodies[i]));
      mesh.is_body = true;
      changes_.declarations.push_back(declaration_of_mesh(mesh));
    }
  }

  Declaration declaration_with_parts(Declared<CharacterSpec> character) {
    const std::string body = sources_of_part(project_, character.spec.body).mesh;
    const auto place = std::lower_bound(troupe_.names.begin(), troupe_.names.end(), body);
    const bool is_rigged = place != troupe_.names.end() && *place == body;
    const size_t member = place - troupe_.names.begin();
    if (is_rigged && character.spec.finds_outfits) add_outfits(member, character);
    list_clips(is_rigged && character.spec.finds_clips ? troupe_.members[member].anatomy : nullptr, character.spec);
    return declaration_of(project_, character);
  }

  void add_outfits(size_t body, Declared<CharacterSpec>& character) const {
    CharacterSpec& spec = character.spec;
    std::set<std::string> named;
    for (const OutfitSpec& outfit : spec.outfits) named.insert(sources_of_part(project_, outfit.mesh).mesh);
    for (const size_t outfit : cast_.outfits[body]) {
      if (!named.contains(troupe_.names[outfit]))
        spec.outfits.push_back({.mesh = troupe_.names[outfit], .where = character.subject.where});
    }
  }

  /// With a `body`, also all that fit it.
  void list_clips(const Anatomy* body, CharacterSpec& spec) {
    const auto fits = [&](const ClipRig* rig) {
      const ClipFit fit = body == nullptr || rig == nullptr ? ClipFit{} : fit_clip(*rig, *body);
      return fit.bones_in_common > 0 && fit.is_sound(usual_limb_tolerance);
    };
    std::set<std::string> idle(spec.clip_patterns.begin(), spec.clip_patterns.end());
    spec.clips.clear();
    for (size_t entry = 0; entry < clips_.size(); ++entry) {
      for (const auto& [clip, rig] : clips_[entry]) {
        bool is_listed = false;
        for (const std::string& pattern : spec.clip_patterns) {
          if (!name_matches(pattern, clip.name) && !name_matches(pattern, project_.declared<ClipSpec>()[entry].name))
            continue;
          idle.erase(pattern);
          is_listed = true;
        }
        if (is_listed || fits(rig)) spec.clips.push_back(clip.name);
      }
    }
    sort_unique(spec.clips);
    played_.insert(spec.clips.begin(), spec.clips.end());
    if (!spec.is_optional) uncast_.idle_clips.insert(uncast_.idle_clips.end(), idle.begin(), idle.end());
  }

  void declare_clips() {
    const Names bodies(bodies_.begin(), bodies_.end());
    for (size_t entry = 0; entry < clips_.size(); ++entry) {
      if (clips_[entry].size() > 1) changes_.withdrawn.push_back(project_.declared<ClipSpec>()[entry].subject.asset);
      for (const auto& [clip, rig] : clips_[entry])
        changes_.declarations.push_back(
            declaration_of_clip(project_, {clip, played_.contains(clip.name) ? Names{} : bodies}));
    }
  }

  Build& build_;
  const Project& project_;
  const Troupe troupe_;
  const Cast cast_;
  std::set<std::string> bodies_;
  std::vector<std::vector<RiggedClip>> clips_;  ///< For each of the project's entries.
  std::set<std::string> played_;
  Uncast uncast_;
  Redeclared changes_;
};

}  // namespace

void Troupe::add(const std::string& name, const std::string& source, const Anatomy& anatomy, bool is_body) {
  if (anatomy.pieces.empty()) return;
  names.push_back(name);
  members.push_back({without_extension(file_name_of(source)), &anatomy, is_body});
}

std::set<std::string> typed_outfits(const Project& project) {
  std::set<std::string> names;
  for (const auto& character : project.declared<CharacterSpec>()) {
    for (const OutfitSpec& outfit : character.spec.outfits) names.insert(outfit.mesh);
  }
  return names;
}

Troupe troupe_of(Build& build) {
  const auto& bodies = build.project().contents.get<MeshContext>().bodies;
  Troupe troupe;
  for (const auto& [mesh, outline] : all_outlines(build))
    troupe.add(mesh->name, mesh->spec.source, outline->anatomy, bodies.contains(mesh->name));
  return troupe;
}

Names names_of_characters(const Project& project, const Names& bodies) {
  std::map<std::string, int> namesakes;
  for (const std::string& body : bodies) ++namesakes[folded_case(file_name_of(body))];
  std::set<std::string> taken;
  for (const auto& character : project.declared<CharacterSpec>()) taken.insert(folded_case(character.name));
  Names names;
  for (const std::string& body : bodies) {
    const std::string file = folded_case(file_name_of(body));
    const std::string stem = namesakes.at(file) == 1 && !taken.contains(file) ? file_name_of(body) : body;
    std::string name = stem;
    for (int number = 2; !taken.insert(folded_case(name)).second; ++number) name = fmt::format("{}_{}", stem, number);
    names.push_back(name);
  }
  return names;
}

Redeclared declare_found_parts(Build& build, const Wanted& is_planned) {
  // A trial judges no character, and has no cache with which to read every mesh.
  if (!build.project().contents.get<TrialFile>().path.empty()) return {};
  return may_touch_a_character(build, is_planned) ? PartFinder(build).find() : Redeclared{};
}

}  // namespace bakewell
