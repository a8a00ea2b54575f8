#include "kinds/character/finding_outfits.h"

#include <algorithm>
#include <set>

#include "core/paths.h"
#include "kinds/character/build.h"
#include "kinds/character/parts.h"
#include "kinds/mesh/outlines.h"

namespace bakewell {
namespace {

/// So that checking one crate reads no other mesh.
bool may_touch_a_character(Build& build, const Wanted& is_planned) {
  const auto& characters = build.project().declared<CharacterSpec>();
  const auto& meshes = build.project().declared<MeshSpec>();
  if (std::any_of(characters.begin(), characters.end(), [&](const auto& character) {
        return character.spec.finds_outfits && is_planned(character.subject.asset);
      }))
    return true;
  std::atomic<bool> is_any_rigged = false;
  in_parallel(meshes.size(), [&](size_t number) {
    if (is_any_rigged || !is_planned(meshes[number].subject.asset)) return;
    if (!outline_of(build, meshes[number]).anatomy.pieces.empty()) is_any_rigged = true;
  });
  return is_any_rigged;
}

void add_found_outfits(const Project& project, const Troupe& troupe, const Cast& cast,
                       Declared<CharacterSpec>& character) {
  CharacterSpec& spec = character.spec;
  const std::string body = sources_of_part(project, spec.body).mesh;
  const auto place = std::lower_bound(troupe.names.begin(), troupe.names.end(), body);
  if (place == troupe.names.end() || *place != body) return;
  std::set<std::string> named;
  for (const OutfitSpec& outfit : spec.outfits) named.insert(sources_of_part(project, outfit.mesh).mesh);
  for (const size_t outfit : cast.outfits[place - troupe.names.begin()]) {
    if (!named.contains(troupe.names[outfit]))
      spec.outfits.push_back({.mesh = troupe.names[outfit], .where = character.subject.where});
  }
}

Uncast uncast_among(const Project& project, const Troupe& troupe, const Cast& cast) {
  Uncast uncast;
  const std::set<std::string> worn = typed_outfits(project);
  for (const size_t body : cast.bodies) {
    if (!troupe.members[body].is_declared_body && !worn.contains(troupe.names[body]))
      uncast.bodies.push_back(troupe.names[body]);
  }
  for (const size_t garment : cast.unworn) {
    if (!worn.contains(troupe.names[garment])) uncast.garments.push_back(troupe.names[garment]);
  }
  return uncast;
}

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

std::vector<Declaration> declare_found_outfits(Build& build, const Wanted& is_planned) {
  const auto& characters = build.project().declared<CharacterSpec>();
  const auto finds_outfits = [](const auto& character) { return character.spec.finds_outfits; };
  if (std::none_of(characters.begin(), characters.end(), finds_outfits) || !may_touch_a_character(build, is_planned))
    return {};
  const Troupe troupe = troupe_of(build);
  const Cast cast = cast_of(troupe.members);
  std::vector<Declaration> declarations;
  for (const auto& character : characters) {
    if (!finds_outfits(character)) continue;
    Declared<CharacterSpec> dressed = character;
    add_found_outfits(build.project(), troupe, cast, dressed);
    declarations.push_back(declaration_of(build.project(), dressed));
  }
  build.graph.put(uncast_index, "", uncast_among(build.project(), troupe, cast));
  return declarations;
}

}  // namespace bakewell
