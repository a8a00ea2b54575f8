#include "kinds/character/spec.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "kinds/clip/spec.h"
#include "kinds/mesh/spec.h"
#include "kinds/package/library.h"
#include "manifest/mistake.h"
#include "manifest/section.h"

namespace bakewell {
namespace {

constexpr const char* automatic = "auto";

OutfitSpec read_outfit(const Setting& item) {
  OutfitSpec outfit{.where = item.subject().where};
  if (!item.is_map()) {
    item.read(outfit.mesh);
    return outfit;
  }
  item.read_map([&](Settings& keys) {
    keys.required("mesh", "coat").read(outfit.mesh);
    for (const Setting& level : keys["lod_map"].items()) level.read(outfit.lod_map.emplace_back(), level_range);
  });
  return outfit;
}

IkSpec read_ik(const Setting& item) {
  IkSpec ik{.where = item.subject().where};
  item.read_map([&](Settings& keys) {
    keys.required("chain", "[upperarm_r, hand_r]").read(ik.chain);
    if (keys["chain"] && ik.chain.empty())
      keys["chain"].reject("The chain has no bones.", "Name its first and last bones.");
    keys.required("target", "{prop: cue}").read_map([&](Settings& target) {
      target.require_one_of({"bone", "prop"});
      target["bone"].read(ik.target_bone);
      target["prop"].read(ik.target_prop);
    });
  });
  return ik;
}

void resolve_part(const Project& project, std::string& part, const Subject& referrer, Findings& mistakes) {
  const std::string package = project.find<MeshSpec>(part) == nullptr ? package_named_by(part) : "";
  if (package.empty()) return resolve_reference<MeshSpec>(project, mesh_id, part, referrer, mistakes);
  part = package;
  if (PackageLibrary::of(project).mount_of(package) != nullptr) return;
  mistakes.push_back(
      manifest_mistake(referrer, fmt::format("No entry under `unreal` is mounted at {}.", root_of_package(package)),
                       "Declare its Content folder, as in `unreal: {game: {content: Game/Content}}`."));
}

template <class Spec>
Names declared_like(const Project& project, IdKind kind, const std::string& typed) {
  const auto& all = project.declared<Spec>();
  Names names;
  for (const std::string& pattern : {typed, bare_name(kind, typed)}) {
    const std::string start = pattern.substr(0, pattern.find_first_of("*?.{"));
    auto item = std::lower_bound(all.begin(), all.end(), start,
                                 [](const auto& own, const auto& key) { return own.name < key; });
    for (; item != all.end() && item->name.starts_with(start); ++item) {
      if (name_matches(pattern, item->name)) names.push_back(item->name);
    }
    if (!names.empty()) break;
  }
  return names;
}

Names parts_like(const Project& project, const std::string& pattern) {
  if (!is_package_name(pattern)) return declared_like<MeshSpec>(project, mesh_id, pattern);
  Names names;
  for (const PackageFile& file : PackageLibrary::of(project).files()) {
    const auto& mesh = file.reading.package.mesh;
    if (mesh && mesh->is_skeletal && name_matches(pattern, file.name)) names.push_back(file.name);
  }
  return names;
}

void report_idle_pattern(const Subject& subject, const std::string& pattern, const char* noun, Findings& mistakes) {
  mistakes.push_back(
      manifest_mistake(subject, fmt::format("No {} has a name like '{}'.", noun, pattern),
                       "Write the pattern over names, and not over files. `bakewell graph` lists them."));
}

/// A pattern takes no body, and nothing that is named by itself. Of two patterns that take one mesh, the later holds.
void resolve_outfits(const Project& project, const std::set<std::string>& bodies, Declared<CharacterSpec>& character,
                     Findings& mistakes) {
  CharacterSpec& spec = character.spec;
  std::map<std::string, OutfitSpec> matched;
  for (OutfitSpec& outfit : std::exchange(spec.outfits, {})) {
    const Subject referrer{character.subject.asset, outfit.where};
    const bool is_a_name = project.find<MeshSpec>(outfit.mesh) != nullptr;
    if (outfit.mesh == automatic && outfit.lod_map.empty() && !is_a_name) {
      spec.finds_outfits = true;
    } else if (has_wildcard(outfit.mesh) && !is_a_name) {
      const Names names = parts_like(project, outfit.mesh);
      if (names.empty()) report_idle_pattern(referrer, outfit.mesh, "mesh", mistakes);
      for (const std::string& name : names) (matched[name] = outfit).mesh = name;
    } else {
      resolve_part(project, outfit.mesh, referrer, mistakes);
      spec.outfits.push_back(std::move(outfit));
    }
  }
  for (const OutfitSpec& outfit : spec.outfits) matched.erase(outfit.mesh);
  for (auto& [name, outfit] : matched) {
    if (!bodies.contains(name)) spec.outfits.push_back(std::move(outfit));
  }
}

/// The file of found clips below whose name a name or a pattern lies. Empty if there is none.
std::string clip_file_above(const Project& project, const std::string& typed) {
  for (std::string name = folder_of(typed); !name.empty() && name != "/"; name = folder_of(name)) {
    if (const auto* clip = project.find<ClipSpec>(name); clip != nullptr && clip->spec.is_found) return name;
  }
  return "";
}

void resolve_clips(const Project& project, Declared<CharacterSpec>& character, Findings& mistakes) {
  CharacterSpec& spec = character.spec;
  for (std::string& typed : std::exchange(spec.clips, {})) {
    const bool is_a_name = project.find<ClipSpec>(typed) != nullptr;
    if (typed == automatic && !is_a_name) {
      spec.finds_clips = true;
      continue;
    }
    Names names = is_a_name ? Names{typed} : declared_like<ClipSpec>(project, clip_id, typed);
    if (names.empty() || !name_matches(typed, names.front())) typed = bare_name(clip_id, typed);
    if (const std::string file = is_a_name ? "" : clip_file_above(project, typed); !file.empty()) names.push_back(file);
    spec.clip_patterns.push_back(typed);
    append(spec.clips, names);
    if (!names.empty() || spec.is_optional) continue;
    if (has_wildcard(typed)) {
      report_idle_pattern(character.subject, typed, "clip", mistakes);
    } else {
      resolve_reference<ClipSpec>(project, clip_id, typed, character.subject, mistakes);
    }
  }
  sort_unique(spec.clips);
}

}  // namespace

void read_character(Settings& keys, const Project& /*project*/, CharacterSpec& character) {
  keys.required("body", "man").read(character.body);
  const Setting outfits = keys["outfits"];
  character.finds_outfits = outfits.is_word(automatic);
  if (!character.finds_outfits) {
    for (const Setting& item : outfits.items()) character.outfits.push_back(read_outfit(item));
  }
  keys["clips"].read(character.clips);
  keys["optional"].read(character.is_optional);
  keys["forced_lod"].read(character.forced_lod, level_range);
  for (const Setting& item : keys["ik"].items()) character.ik.push_back(read_ik(item));
}

void resolve_characters(Project& project, Findings& mistakes) {
  auto& characters = project.edit_declared<CharacterSpec>();
  const auto is_a_mesh = [&](const std::string& part) { return project.find<MeshSpec>(part) != nullptr; };
  std::erase_if(characters, [&](const Declared<CharacterSpec>& character) {
    const std::string& body = character.spec.body;
    const bool is_gone = character.spec.is_optional && body != automatic && package_named_by(body).empty() &&
                         !is_a_mesh(body) && !is_a_mesh(bare_name(mesh_id, body));
    const auto matches_clips = [&](const std::string& typed) {
      return !declared_like<ClipSpec>(project, clip_id, typed).empty();
    };
    if (is_gone && std::any_of(character.spec.clips.begin(), character.spec.clips.end(), matches_clips))
      project.contents.edit<BodilessCharacters>().names.push_back(character.name);
    return is_gone;
  });
  std::set<std::string> bodies;
  for (auto& [subject, name, character] : characters) {
    character.finds_bodies = character.body == automatic && !is_a_mesh(automatic);
    if (character.finds_bodies) continue;
    resolve_part(project, character.body, subject, mistakes);
    bodies.insert(character.body);
  }
  for (auto& character : characters) {
    resolve_outfits(project, bodies, character, mistakes);
    resolve_clips(project, character, mistakes);
    project.contents.edit<PlayedClips>().names.insert(character.spec.clips.begin(), character.spec.clips.end());
  }
}

}  // namespace bakewell
