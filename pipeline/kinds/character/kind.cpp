#include "assets/asset_kind.h"
#include "assets/new_project.h"
#include "core/json.h"
#include "kinds/character/build.h"
#include "kinds/character/facts.h"
#include "kinds/character/level_grid.h"
#include "kinds/mesh/spec.h"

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

class CharacterKind : public AssetKind {
 public:
  std::vector<IdTraits> ids() const override { return {{character_id}}; }

  std::vector<Section> sections() const override {
    return {named_section<CharacterSpec>("characters", character_id, read_character)};
  }

  void resolve(Project& project, Findings& mistakes) const override {
    for (auto& [subject, name, character] : project.edit_declared<CharacterSpec>()) {
      resolve_reference<MeshSpec>(project, mesh_id, character.body, subject, mistakes);
      project.contents.edit<MeshContext>().bodies.insert(character.body);
      for (OutfitSpec& outfit : character.outfits)
        resolve_reference<MeshSpec>(project, mesh_id, outfit.mesh, {subject.asset, outfit.where}, mistakes);
    }
  }

  void declare_loose_files(const LooseFiles& loose, Project& project) const override {
    if (loose.body.empty()) return;
    CharacterSpec character{loose.body};
    for (const std::string& path : loose.files) character.outfits.push_back({.mesh = path, .where = {path}});
    const std::string name = without_extension(file_name_of(loose.body));
    project.edit_declared<CharacterSpec>().push_back({{character_id(name), {loose.body}}, name, character});
    project.contents.edit<MeshContext>().bodies.insert(loose.body);
  }

  void finish_adopting(NewProject& project) const override {
    project.closing_advice +=
        "# To check outfits against a body:\n# characters:\n#   player: {body: people/man, outfits: [people/shirt]}\n";
  }

  void declare(const Project& project, std::vector<Declaration>& declarations) const override {
    for (const auto& character : project.declared<CharacterSpec>()) {
      AssetIds meshes{mesh_id(character.spec.body)};
      for (const OutfitSpec& outfit : character.spec.outfits) meshes.push_back(mesh_id(outfit.mesh));
      declarations.push_back(
          {.inputs = {.subject = character.subject, .needs = meshes},
           .build = [&character](Build& build, Asset& asset) { build_character(build, character, asset); },
           .reads_facts_of = meshes,
           .cost = fit_cost});
    }
  }

  void describe(const Build& /*build*/, const Asset& asset, Json& facts) const override {
    const auto* character = std::any_cast<CharacterFacts>(&asset.facts);
    if (character == nullptr) return;
    facts["body"] = mesh_id(character->spec.body).text();
    facts["outfits"] = Json::array();
    for (const OutfitSpec& outfit : character->spec.outfits) facts["outfits"].push_back(mesh_id(outfit.mesh).text());
  }

  void add_to_page(Build& build, Page& page) const override { add_level_grids(build, page); }
};

}  // namespace

const AssetKind& character_kind() {
  static const CharacterKind kind;
  return kind;
}

}  // namespace bakewell
