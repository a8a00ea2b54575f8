#include <fmt/format.h>
#include <algorithm>
#include <iterator>
#include "assets/asset_kind.h"
#include "assets/new_project.h"
#include "core/json.h"
#include "kinds/character/blueprints.h"
#include "kinds/character/build.h"
#include "kinds/character/facts.h"
#include "kinds/character/level_grid.h"
#include "kinds/character/parts.h"
#include "kinds/mesh/spec.h"
#include "manifest/mistake.h"

namespace bakewell {
namespace {

constexpr Cost fit_cost{.fixed_us = 100'000};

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

void read_character(Settings& keys, const Project& /*project*/, CharacterSpec& character) {
  keys.required("body", "man").read(character.body);
  for (const Setting& item : keys["outfits"].items()) character.outfits.push_back(read_outfit(item));
  keys["forced_lod"].read(character.forced_lod, level_range);
  for (const Setting& item : keys["ik"].items()) character.ik.push_back(read_ik(item));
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

void add_characters_of_packages(Project& project) {
  auto found = characters_in_blueprints(PackageLibrary::of(project));
  std::erase_if(found, [&](const auto& character) { return project.find<CharacterSpec>(character.name) != nullptr; });
  auto& all = project.edit_declared<CharacterSpec>();
  append(all, found);
  std::stable_sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
  link_parts_to_packages(project);
  for (const auto& character : all)
    project.contents.edit<MeshContext>().bodies.insert(sources_of_part(project, character.spec.body).mesh);
}

/// A loose mesh is named by its path.
std::string loose_part(const Project& project, const std::string& path) {
  for (const PackageFile& file : PackageLibrary::of(project).files()) {
    if (file.path == path) return file.name;
  }
  return path;
}

std::string id_of_part(const std::string& part) {
  return (is_package_name(part) ? id_of_package(part) : mesh_id(part)).text();
}

class CharacterKind : public AssetKind {
 public:
  std::vector<IdTraits> ids() const override { return {{character_id}}; }

  std::vector<Section> sections() const override {
    return {named_section<CharacterSpec>("characters", character_id, read_character)};
  }

  void resolve(Project& project, Findings& mistakes) const override {
    for (auto& [subject, name, character] : project.edit_declared<CharacterSpec>()) {
      resolve_part(project, character.body, subject, mistakes);
      for (OutfitSpec& outfit : character.outfits)
        resolve_part(project, outfit.mesh, {subject.asset, outfit.where}, mistakes);
    }
    add_characters_of_packages(project);
  }

  void declare_loose_files(LooseFiles& loose, Project& project) const override {
    if (!loose.body.empty()) {
      CharacterSpec character{loose_part(project, loose.body)};
      for (const std::string& path : loose.files)
        character.outfits.push_back({.mesh = loose_part(project, path), .where = {path}});
      const std::string name = without_extension(file_name_of(loose.body));
      project.edit_declared<CharacterSpec>().push_back({{character_id(name), {loose.body}}, name, character});
    }
    add_characters_of_packages(project);
  }

  void finish_adopting(NewProject& project) const override {
    project.closing_advice +=
        "# To check outfits against a body:\n# characters:\n#   player: {body: people/man, outfits: [people/shirt]}\n";
  }

  void declare(const Project& project, std::vector<Declaration>& declarations) const override {
    for (const auto& character : project.declared<CharacterSpec>()) {
      const Inputs inputs = inputs_of_character(project, character);
      AssetIds meshes = inputs.needs;
      std::copy_if(inputs.uses.begin(), inputs.uses.end(), std::back_inserter(meshes),
                   [](const AssetId& id) { return id.is(mesh_id); });
      declarations.push_back(
          {.inputs = inputs,
           .build = [&character](Build& build, Asset& asset) { build_character(build, character, asset); },
           .reads_facts_of = meshes,
           .cost = fit_cost});
    }
  }

  void describe(const Build& /*build*/, const Asset& asset, Json& facts) const override {
    const auto* character = std::any_cast<CharacterFacts>(&asset.facts);
    if (character == nullptr) return;
    facts["body"] = id_of_part(character->spec.body);
    facts["outfits"] = Json::array();
    for (const OutfitSpec& outfit : character->spec.outfits) facts["outfits"].push_back(id_of_part(outfit.mesh));
  }

  Names remarks(const Build& build, const Wanted& covers) const override {
    return remarks_on_characters(build, covers);
  }
  void add_to_page(Build& build, Page& page) const override { add_level_grids(build, page); }
};

}  // namespace

const AssetKind& character_kind() {
  static const CharacterKind kind;
  return kind;
}

}  // namespace bakewell
