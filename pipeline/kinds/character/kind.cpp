#include <algorithm>

#include "assets/asset_kind.h"
#include "core/json.h"
#include "kinds/character/adopting.h"
#include "kinds/character/blueprints.h"
#include "kinds/character/build.h"
#include "kinds/character/exhibit.h"
#include "kinds/character/facts.h"
#include "kinds/character/finding_parts.h"
#include "kinds/character/parts.h"
#include "kinds/character/remarks.h"
#include "kinds/clip/spec.h"
#include "kinds/mesh/spec.h"
#include "report/presenter.h"
#include "sources/adopter.h"

namespace bakewell {
namespace {

void add_characters_of_packages(Project& project) {
  auto found = characters_in_blueprints(PackageLibrary::of(project));
  std::erase_if(found, [&](const auto& character) { return project.find<CharacterSpec>(character.name) != nullptr; });
  auto& all = project.edit_declared<CharacterSpec>();
  append(all, found);
  std::stable_sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
  link_parts_to_packages(project);
  for (const auto& character : all) {
    if (!character.spec.finds_bodies)
      project.contents.edit<MeshContext>().bodies.insert(sources_of_part(project, character.spec.body).mesh);
  }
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

class CharacterKind : public AssetKind, public Adopter, public Presenter {
 public:
  std::vector<IdTraits> ids() const override { return {{.kind = character_id, .may_be_found_by_content = true}}; }

  std::vector<Section> sections() const override {
    return {named_section<CharacterSpec>("characters", character_id, read_character)};
  }

  void resolve(Project& project, Findings& mistakes) const override {
    resolve_characters(project, mistakes);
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

  void finish_adopting(NewProject& project) const override { adopt_characters(project); }

  void declare(const Project& project, std::vector<Declaration>& declarations) const override {
    for (const auto& character : project.declared<CharacterSpec>())
      declarations.push_back(declaration_of(project, character));
  }

  void build(Build& build, Asset& asset, const std::string& entry) const override {
    const auto character = from_bytes<Declared<CharacterSpec>>(entry);
    build_character(build, character, asset);
    note_gaps(build, character, std::any_cast<CharacterFacts>(&asset.facts));
  }

  Redeclared redeclare(Build& build, const Wanted& is_planned) const override {
    return declare_found_parts(build, is_planned);
  }

  void describe(const Build& /*build*/, const Asset& asset, Json& facts) const override {
    const auto* character = std::any_cast<CharacterFacts>(&asset.facts);
    if (character == nullptr) return;
    facts["body"] = id_of_part(character->spec.body);
    facts["outfits"] = Json::array();
    for (const OutfitSpec& outfit : character->spec.outfits) facts["outfits"].push_back(id_of_part(outfit.name()));
    facts["clips"] = Json::array();
    for (const std::string& clip : character->spec.clips) facts["clips"].push_back(clip_id(clip).text());
  }

  Names remarks(const Build& build, const Wanted& covers) const override {
    return remarks_on_characters(build, covers);
  }
  void exhibit(Build& build, const Asset& asset, ExhibitWriter& writer) const override {
    exhibit_character(build, asset, writer);
  }
};

}  // namespace

const AssetKind& character_kind() {
  static const CharacterKind kind;
  return kind;
}

}  // namespace bakewell
