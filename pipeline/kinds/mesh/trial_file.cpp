#include "kinds/mesh/trial_file.h"

#include <algorithm>

#include "core/paths.h"
#include "sources/adopter.h"
#include "sources/wildcards.h"

namespace bakewell {
namespace {

/// The name that an entry gives to a model of that path, less its extension.
std::optional<std::string> name_given_by(const Declared<MeshSpec>& entry, const std::string& stem) {
  const std::string& source = entry.spec.source;
  if (!has_wildcard(source)) return without_extension(source) == stem ? std::optional(entry.name) : std::nullopt;
  for (const char* ending : {".glb", ".fbx", ".gltf", ".obj", ".dae"}) {
    const std::string path = stem + ending;
    const auto excludes_it = [&](const std::string& pattern) {
      return glob_matches(pattern, path) || is_within(path, pattern);
    };
    const Names& excluded = entry.spec.wildcard.exclude;
    if (glob_matches(source, path) && std::none_of(excluded.begin(), excluded.end(), excludes_it))
      return name_files(entry.name, source, {path}).front().name;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Declared<MeshSpec>> declaration_of_trial_file(const Project& project) {
  const auto& trial = project.contents.get<TrialFile>();
  if (trial.path.empty()) return std::nullopt;
  const std::string stem = normal_path(join_path(trial.folder, without_extension(file_name_of(trial.path))));
  // An entry that names the file wins over a wildcard.
  for (const bool by_wildcard : {false, true}) {
    for (const Declared<MeshSpec>& entry : project.declared<MeshSpec>()) {
      const auto name = has_wildcard(entry.spec.source) == by_wildcard ? name_given_by(entry, stem) : std::nullopt;
      if (!name) continue;
      Declared<MeshSpec> mesh{{mesh_id(*name), entry.subject.where}, *name, entry.spec};
      mesh.spec.source = trial.path;
      mesh.spec.wildcard = {};
      return mesh;
    }
  }
  throw UsageError("no manifest would take a model called " + stem +
                   ", so its conventions are unknown. Choose the folder that it will be saved in, or save it there and "
                   "run `bakewell init`");
}

void declare_in_place(Project& project, const Declared<MeshSpec>& mesh) {
  auto& meshes = project.edit_declared<MeshSpec>();
  // A wildcard may have taken the trial file itself, under another name.
  std::erase_if(meshes, [&](const Declared<MeshSpec>& other) {
    return other.name == mesh.name || other.spec.source == mesh.spec.source;
  });
  meshes.push_back(mesh);
}

}  // namespace bakewell
