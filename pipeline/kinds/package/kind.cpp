#include <variant>

#include "assets/asset_kind.h"
#include "kinds/package/adopting.h"
#include "kinds/package/build.h"
#include "kinds/package/describing.h"
#include "kinds/package/games/adopting.h"
#include "kinds/package/games/checking.h"
#include "kinds/package/games/library.h"
#include "kinds/package/games/spec.h"
#include "kinds/package/graphing.h"
#include "kinds/package/library.h"
#include "kinds/package/memory/costs.h"
#include "manifest/section.h"
#include "report/presenter.h"
#include "sources/adopter.h"

namespace bakewell {
namespace {

using AnyEntry = std::variant<PackageEntry, GameFileEntry>;

class PackageKind : public AssetKind, public Adopter, public ReferenceSource, public Presenter {
 public:
  std::vector<IdTraits> ids() const override { return {{package_id}, {mount_id}, {unity_id}, {godot_id}}; }

  std::vector<Section> sections() const override {
    return {named_section<MountSpec>("unreal", mount_id, read_mount),
            named_section<UnitySpec>("unity", unity_id, read_unity_entry),
            named_section<GodotSpec>("godot", godot_id, read_godot_entry)};
  }

  // Other kinds resolve their entries by what the packages hold.
  void expand_wildcards(Project& project) const override {
    load_packages(project);
    load_games(project);
  }

  void resolve(Project& project, Findings& mistakes) const override {
    check_mounts(project, mistakes);
    check_game_entries(project, mistakes);
  }

  void declare_loose_files(LooseFiles& loose, Project& project) const override { mount_loose_packages(loose, project); }

  std::optional<SourceFormat> source_format() const override {
    return SourceFormat{.noun = "Unreal packages in",
                        .matches = [](const std::string& path) { return is_package_file(path); },
                        .reach = SourceFormat::Reach::declarations_even_once_deleted,
                        .declared_folder = content_folder_above,
                        .whole_of = owner_by_folder};
  }

  Names scratch_folders(const Project& project) const override {
    Names folders = folders_made_by_unreal(project);
    append(folders, folders_made_by_unity(project));
    return folders;
  }

  void adopt_by_content(NewProject& project) const override {
    adopt_unreal_projects(project);
    adopt_games(project);
  }

  void declare(const Project& project, std::vector<Declaration>& declarations) const override {
    const PackageLibrary& library = PackageLibrary::of(project);
    for (const auto& mount : project.declared<MountSpec>()) {
      // So that the commit which deletes such a package, or the last of all, is told of it.
      Names gone = files_missing_from(library, mount.spec);
      if (gone.empty()) continue;
      declarations.push_back({.inputs = {.subject = mount.subject, .source_patterns = std::move(gone)}});
    }
    declarations.reserve(declarations.size() + library.files().size());
    for (const PackageFile& file : library.files()) {
      if (file.is_ignored) continue;
      declarations.push_back(
          {.inputs = {{id_of_package(file.name), {file.path}}, files_that_concern(project, library, file)},
           .entry = to_bytes(AnyEntry(entry_of_package(library, file))),
           .is_brief = true});
    }
    declare_game_files(
        project, [](GameFileEntry entry) { return to_bytes(AnyEntry(std::move(entry))); }, declarations);
  }

  void build(Build& build, Asset& asset, const std::string& entry) const override {
    asset.has_outputs = false;
    if (!asset.subject.asset.is(package_id)) return;
    auto any = from_bytes<AnyEntry>(entry);
    if (auto* package = std::get_if<PackageEntry>(&any)) return check_package(build, std::move(*package), asset);
    check_game_file(build, std::get<GameFileEntry>(std::move(any)), asset);
  }

  void conclude(Build& build) const override {
    check_folders_and_maps(build);
    check_game_folders(build);
    check_memory_budgets(build);
  }

  ReferenceGraph references(const Project& project) const override { return graph_of_games(project); }
  std::optional<MemoryCost> cost_of(Build& build, const std::string& file) const override {
    return cost_of_game_file(build, file);
  }

  void describe(const Build& build, const Asset& asset, Json& facts) const override {
    if (const auto* entry = std::any_cast<PackageEntry>(&asset.facts))
      describe_package(build.settings.root, *entry, facts);
  }

  void exhibit_rest(Build& build) const override {
    if (build.has_all_declared) exhibit_references(build);
  }

  void exhibit_later(Build& build, const AssetId& /*id*/, const std::string& entry,
                     ExhibitWriter& writer) const override {
    exhibit_weight(build, entry, writer);
  }

  Names remarks(const Build& build, const Wanted& covers) const override {
    Names remarks = remarks_on_packages(build, covers);
    append(remarks, remarks_on_games(build));
    append(remarks, remarks_on_budgets(build));
    return remarks;
  }
};

}  // namespace

const AssetKind& package_kind() {
  static const PackageKind kind;
  return kind;
}

}  // namespace bakewell
