#include "assets/asset_kind.h"
#include "assets/wildcards.h"
#include "formats/model_files.h"
#include "kinds/mesh/build.h"
#include "kinds/mesh/gallery.h"
#include "kinds/mesh/model_import.h"

namespace bakewell {
namespace {

class MeshKind : public AssetKind {
 public:
  std::vector<IdTraits> ids() const override { return {{mesh_id}}; }

  std::vector<Section> sections() const override { return {named_section<MeshSpec>("meshes", mesh_id, read_mesh)}; }

  void read_project_keys(Settings& keys, Project& project) const override {
    read_layout(keys["layout"], project.contents.edit<MeshContext>().layout);
    keys["mesh_textures"].choose(project.contents.edit<MeshContext>().shares_textures,
                                 {{"embed", false}, {"shared", true}});
  }

  void expand_wildcards(Project& project) const override { expand_source_wildcards<MeshSpec>(project, mesh_id); }

  void resolve(Project& project, Findings& mistakes) const override { resolve_meshes(project, mistakes); }

  void declare_loose_files(const LooseFiles& loose, Project& project) const override {
    Names paths = loose.files;
    if (!loose.body.empty()) paths.push_back(loose.body);
    sort_unique(paths);
    for (const std::string& path : paths)
      project.edit_declared<MeshSpec>().push_back({{mesh_id(path), {path}}, path, {.source = path, .publish = false}});
  }

  bool adopt_file(const std::string& path, NewProject& project) const override {
    return adopt_model(path, "meshes", project);
  }

  void finish_adopting(NewProject& project) const override {
    project.count_in_summary("model");
    project.project_lines += "mesh_textures: shared\n";
    project.closing_advice += "# Give a mesh `lods: auto` to generate its levels.";
  }

  void declare(const Project& project, std::vector<Declaration>& declarations) const override {
    declarations.reserve(declarations.size() + project.declared<MeshSpec>().size());
    for (const auto& mesh : project.declared<MeshSpec>()) {
      const AssetIds matched = mesh.spec.match.empty() ? AssetIds{} : AssetIds{mesh_id(mesh.spec.match)};
      declarations.push_back({.inputs = {.subject = mesh.subject, .sources = {mesh.spec.source}, .uses = matched},
                              .build = [&mesh](Build& build, Asset& asset) { build_mesh(build, mesh, asset); },
                              .reads_facts_of = matched,
                              .cost = model_cost});
      append(declarations.back().inputs.sources, mesh.spec.level_sources);
    }
  }

  // A tile or a texture may shape anything, but a model shapes only what names it.
  bool is_found_only_by_declaration(const std::string& path) const override { return is_model_file(path); }

  void prepare(Build& build) const override { prepare_meshes(build); }

  void add_to_page(Build& build, Page& page) const override { add_mesh_gallery(build, page); }
};

}  // namespace

const AssetKind& mesh_kind() {
  static const MeshKind kind;
  return kind;
}

}  // namespace bakewell
