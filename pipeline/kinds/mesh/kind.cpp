#include <algorithm>
#include "assets/asset_kind.h"
#include "formats/model_files.h"
#include "kinds/mesh/build.h"
#include "kinds/mesh/clip_files.h"
#include "kinds/mesh/describing.h"
#include "kinds/mesh/exhibit.h"
#include "kinds/mesh/model_import.h"
#include "kinds/mesh/trial_file.h"
#include "os/files.h"
#include "report/presenter.h"
#include "sources/adopter.h"
#include "sources/wildcards.h"

namespace bakewell {
namespace {

/// A file that no manifest declares, to be checked and not published.
Declared<MeshSpec> loose_mesh(const std::string& path) {
  return {{mesh_id(path), {path}}, path, {.source = path, .publish = false}};
}

void read_mesh_settings(Settings& keys, Project& project) {
  auto& context = project.contents.edit<MeshContext>();
  read_layout(keys["layout"], context.layout);
  keys["mesh_textures"].choose(context.shares_textures, {{"embed", false}, {"shared", true}});
}

void check_stray_model(Build& build, const std::string& path) {
  if (is_clip_file(build.settings.root, path)) return;
  const Declared<MeshSpec> mesh = loose_mesh(path);
  Asset asset{{mesh.subject, {path}}};
  build_mesh(build, entry_of_mesh(build.project(), mesh), asset);
  build.add(std::move(asset));
}

/// Most of them, as a new file has no .meta or .import file until the editor has seen it.
bool are_imported_by_an_engine(const std::string& root, const Names& files) {
  const auto has_sidecar = [&](const std::string& path) {
    return is_file(join_path(root, path + ".meta")) || is_file(join_path(root, path + ".import"));
  };
  return 2 * std::count_if(files.begin(), files.end(), has_sidecar) > std::ssize(files);
}

class MeshKind : public AssetKind, public Adopter, public Presenter {
 public:
  std::vector<IdTraits> ids() const override { return {{.kind = mesh_id, .minds_duplicates = true}}; }

  std::vector<Section> sections() const override { return {named_section<MeshSpec>("meshes", mesh_id, read_mesh)}; }

  SettingsKeys settings_keys() const override { return {.of_project = read_mesh_settings}; }

  std::optional<SourceFormat> source_format() const override {
    // A tile or a texture may shape anything, but a model shapes only what names it.
    return SourceFormat{.noun = "model",
                        .matches = [](const std::string& path) { return is_model_file(path); },
                        .reach = SourceFormat::Reach::declarations,
                        .check_stray = check_stray_model};
  }

  void expand_wildcards(Project& project) const override {
    std::map<std::string, std::string> level_files;
    std::set<std::string> named;
    for (const auto& mesh : project.declared<MeshSpec>()) {
      named.insert(mesh.spec.source);
      for (const std::string& path : mesh.spec.level_sources) level_files.emplace(path, mesh.name);
    }
    const auto trial = declaration_of_trial_file(project);
    expand_source_wildcards<MeshSpec>(project, mesh_id, level_files);
    if (trial) declare_in_place(project, *trial);
    set_clip_files_aside(project, named);
  }

  void resolve(Project& project, Findings& mistakes) const override { resolve_meshes(project, mistakes); }

  void declare_loose_files(LooseFiles& loose, Project& project) const override {
    Names paths = loose.files;
    if (!loose.body.empty()) paths.push_back(loose.body);
    sort_unique(paths);
    std::erase_if(paths, [&](const std::string& path) { return contains(loose.taken, path); });
    for (const std::string& path : paths) project.edit_declared<MeshSpec>().push_back(loose_mesh(path));
  }

  void finish_adopting(NewProject& project) const override {
    const Names files = project.files_left(model_pattern);
    const auto has_clips = [&](const std::string& path) {
      const ModelSummary& summary = summaries_of(project).at(path);
      return summary.has_meshes && !summary.takes.empty();
    };
    const auto is_mesh = [&](const std::string& path) { return !summaries_of(project).at(path).is_only_clips(); };
    std::string more_keys = std::any_of(files.begin(), files.end(), has_clips) ? ", animations: keep" : "";
    if (are_imported_by_an_engine(project.build.settings.root, files)) {
      more_keys += ", publish: false";
      project.closing_advice += "# The engine imports the models itself, so `publish: false` only checks them.\n";
    }
    project.add_wildcards("meshes", files, model_pattern, NewProject::Reach::top_folders, more_keys);
    project.count(std::count_if(files.begin(), files.end(), is_mesh), "model");
    project.project_lines += "mesh_textures: shared\n";
    project.closing_advice +=
        "# `lods: auto` gives meshes levels. To give one file keys of its own, declare it by name too,\n# under the "
        "name that the wildcard gives it: `props/mug: {source: props/mug.fbx, lods: 4}`.\n";
  }

  void declare(const Project& project, std::vector<Declaration>& declarations) const override {
    declarations.reserve(declarations.size() + project.declared<MeshSpec>().size());
    for (const auto& mesh : project.declared<MeshSpec>())
      declarations.push_back(declaration_of_mesh(entry_of_mesh(project, mesh)));
  }

  void build(Build& build, Asset& asset, const std::string& entry) const override {
    build_mesh(build, from_bytes<MeshEntry>(entry), asset);
  }

  void describe(const Build& /*build*/, const Asset& asset, Json& facts) const override {
    if (const auto* mesh = std::any_cast<MeshFacts>(&asset.facts)) describe_mesh(*mesh, facts);
  }

  void exhibit(Build& build, const Asset& asset, ExhibitWriter& writer) const override {
    exhibit_mesh(build, asset, writer);
  }
};

}  // namespace

const AssetKind& mesh_kind() {
  static const MeshKind kind;
  return kind;
}

}  // namespace bakewell
