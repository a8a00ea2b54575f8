#include "kinds/character/blueprints.h"

#include <algorithm>

#include "core/encoding.h"

namespace bakewell {
namespace {

constexpr size_t most_blueprint_parents = 64;

/// From the Blueprint itself up.
std::vector<const PackageFile*> lineage_of(const PackageLibrary& library, const PackageFile& blueprint) {
  std::vector<const PackageFile*> lineage;
  for (const PackageFile* file = &blueprint; file != nullptr && lineage.size() < most_blueprint_parents;) {
    const auto& own = file->reading.package.blueprint;
    if (!own) break;
    lineage.push_back(file);
    file = own->parent.empty() ? nullptr : library.follow(own->parent).file;
  }
  return lineage;
}

template <class T>
void lay_over(std::optional<T>& value, const std::optional<T>& own) {
  if (own) value = own;
}

/// Names of components are in folded case, as the engine does not tell those apart.
void inherit(Blueprint& whole, const Blueprint& child) {
  for (const auto& [name, own] : child.components) {
    MeshComponent& component = whole.components[folded_case(name)];
    lay_over(component.mesh, own.mesh);
    lay_over(component.has_own_animation, own.has_own_animation);
  }
  if (!child.lod_sync) return;
  LodSync& sync = whole.lod_sync ? *whole.lod_sync : whole.lod_sync.emplace();
  lay_over(sync.levels, child.lod_sync->levels);
  lay_over(sync.forced_level, child.lod_sync->forced_level);
  lay_over(sync.components, child.lod_sync->components);
  for (const auto& [name, map] : child.lod_sync->level_maps) sync.level_maps[folded_case(name)] = map;
}

/// The synced components that show a skeletal mesh, the body first.
std::vector<OutfitSpec> synced_parts(Blueprint& blueprint, LodSync& sync, const Location& where) {
  std::vector<OutfitSpec> parts;
  std::vector<int> claims_to_be_body;
  for (const auto& [name, drives] : sync.components.value_or(std::vector<SyncedComponent>{})) {
    const std::string key = folded_case(name);
    const MeshComponent& component = blueprint.components[key];
    // A body that gets its mesh as the game runs is still the body.
    if (component.mesh.value_or("").empty() && key != "body" && key != "charactermesh0") continue;
    const bool follows_body = !drives && !component.has_own_animation.value_or(false);
    parts.push_back({component.mesh.value_or(""), sync.level_maps[key], where, name, follows_body});
    claims_to_be_body.push_back(key == "body" ? 3 : key == "charactermesh0" ? 2 : int{drives});
  }
  if (parts.empty()) return parts;
  const auto body = parts.begin() +
                    (std::max_element(claims_to_be_body.begin(), claims_to_be_body.end()) - claims_to_be_body.begin());
  std::rotate(parts.begin(), body, body + 1);
  parts.erase(std::remove_if(parts.begin() + 1, parts.end(), [](const OutfitSpec& part) { return part.mesh.empty(); }),
              parts.end());
  return parts;
}

std::optional<CharacterSpec> character_in(const PackageLibrary& library, const PackageFile& file) {
  const std::vector<const PackageFile*> lineage = lineage_of(library, file);
  Blueprint whole;
  Names names;
  for (auto link = lineage.rbegin(); link != lineage.rend(); ++link) {
    if (const auto& own = (*link)->reading.package.blueprint) inherit(whole, *own);
    names.push_back((*link)->name);
  }
  if (!whole.lod_sync) return std::nullopt;
  LodSync& sync = *whole.lod_sync;
  const std::vector<OutfitSpec> parts = synced_parts(whole, sync, {file.path});
  if (parts.empty()) return std::nullopt;
  const bool is_forced = sync.forced_level.value_or(-1) >= 0;
  return CharacterSpec{.body = parts.front().mesh,
                       .outfits = {parts.begin() + 1, parts.end()},
                       .sync = SyncSpec{sync.levels.value_or(0), parts.front().lod_map,
                                        is_forced ? sync.forced_level : std::nullopt, names}};
}

}  // namespace

std::vector<Declared<CharacterSpec>> characters_in_blueprints(const PackageLibrary& library) {
  std::vector<Declared<CharacterSpec>> characters;
  for (const PackageFile& file : library.files()) {
    if (!file.reading.package.blueprint || file.is_ignored) continue;
    const std::string name = file.name.substr(1);
    if (auto spec = character_in(library, file))
      characters.push_back({{character_id(name), {file.path}}, name, std::move(*spec)});
  }
  return characters;
}

}  // namespace bakewell
