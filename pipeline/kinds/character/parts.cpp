#include "kinds/character/parts.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/encoding.h"
#include "core/paths.h"
#include "formats/model_files.h"
#include "kinds/clip/spec.h"
#include "kinds/mesh/build.h"
#include "kinds/mesh/facts.h"
#include "kinds/mesh/spec.h"

namespace bakewell {
namespace {

struct PartLinks {
  std::map<std::string, PartSources> by_part;
};

Names parts_of(const CharacterSpec& character) {
  Names parts{character.body};
  for (const OutfitSpec& outfit : character.outfits) parts.push_back(outfit.mesh);
  return parts;
}

/// Null unless it is one.
const PackagedMesh* skeletal_mesh_in(const PackageFile* file) {
  if (file == nullptr) return nullptr;
  const auto& mesh = file->reading.package.mesh;
  return mesh && mesh->is_skeletal ? &*mesh : nullptr;
}

const PackageFile* skeleton_package_of(const PackageLibrary& library, const PackagedMesh& mesh) {
  return mesh.skeleton.empty() ? nullptr : library.follow(mesh.skeleton).file;
}

/// The editor's importer drops a bone's namespace, and turns its spaces into hyphens.
std::map<int, Names> drop_patterns_of(const PackagedMesh& mesh) {
  std::map<int, Names> patterns;
  for (int level = 0; level < std::min(mesh.levels, count_of(mesh.bones_to_remove)); ++level) {
    for (const std::string& bone : mesh.bones_to_remove[level]) {
      const std::string pattern = replace_all(bone, "-", "?");
      append(patterns[level], Names{pattern, "*:" + pattern});
    }
  }
  return patterns;
}

/// For each model file that exactly one skeletal mesh was imported from, and at most one mesh is made from.
std::vector<PartSources> pairs_by_source(const Project& project) {
  const PackageLibrary& library = PackageLibrary::of(project);
  std::map<std::string, std::vector<const PackageFile*>> packages;
  for (const PackageFile& file : library.files()) {
    const Names& sources = library.sources_of(file);
    if (skeletal_mesh_in(&file) != nullptr && !sources.empty() && is_model_file(sources.front()))
      packages[sources.front()].push_back(&file);
  }
  std::map<std::string, Names> meshes;
  for (const auto& mesh : project.declared<MeshSpec>()) {
    if (packages.contains(mesh.spec.source)) meshes[mesh.spec.source].push_back(mesh.name);
  }
  std::vector<PartSources> pairs;
  for (const auto& [source, files] : packages) {
    const Names& names = meshes[source];
    if (files.size() == 1 && names.size() <= 1)
      pairs.push_back({names.empty() ? "" : names.front(), files.front(), names.empty() ? source : ""});
  }
  return pairs;
}

/// With no weights, and no triangles but for level 0's.
ChainFacts chain_of_package(const PackageLibrary& library, const PackagedMesh& mesh) {
  ChainFacts chain{.levels = std::vector<LodFacts>(mesh.levels)};
  chain.levels.front().triangles = mesh.triangles;
  if (const PackageFile* skeleton = skeleton_package_of(library, mesh)) {
    for (const PackagedBone& bone : skeleton->reading.package.bones) chain.skeleton.push_back({bone.name, bone.parent});
  }
  std::set<std::string> dropped;
  for (int level = 0; level < mesh.levels; ++level) {
    if (level < count_of(mesh.bones_to_remove))
      dropped.insert(mesh.bones_to_remove[level].begin(), mesh.bones_to_remove[level].end());
    for (const Bone& bone : chain.skeleton) {
      if (bone.parent >= 0 && dropped.contains(chain.skeleton[bone.parent].name)) dropped.insert(bone.name);
    }
    chain.levels[level].dropped_bones.assign(dropped.begin(), dropped.end());
  }
  return chain;
}

}  // namespace

void link_parts_to_packages(Project& project) {
  const PackageLibrary& library = PackageLibrary::of(project);
  if (library.files().empty() || project.declared<CharacterSpec>().empty()) return;
  const std::vector<PartSources> pairs = pairs_by_source(project);
  auto& links = project.contents.edit<PartLinks>().by_part;
  std::map<std::string, const PackagedMesh*> by_mesh;
  for (const auto& character : project.declared<CharacterSpec>()) {
    for (const std::string& part : parts_of(character.spec)) {
      const PackageFile* file = is_package_name(part) ? library.follow(part).file : nullptr;
      const auto pair = std::find_if(pairs.begin(), pairs.end(), [&](const PartSources& sources) {
        return sources.package == file || (!part.empty() && sources.mesh == part);
      });
      if (pair != pairs.end()) by_mesh[pair->mesh] = skeletal_mesh_in(pair->package);
      if (pair != pairs.end() || file != nullptr) links[part] = pair != pairs.end() ? *pair : PartSources{"", file};
    }
  }
  const auto& characters = project.declared<CharacterSpec>();
  const auto finds_parts = [](const auto& own) { return own.spec.finds_bodies || own.spec.finds_outfits; };
  // Any of them may then be a part.
  for (const PartSources& pair :
       std::any_of(characters.begin(), characters.end(), finds_parts) ? pairs : std::vector<PartSources>{}) {
    if (pair.mesh.empty()) continue;
    by_mesh[pair.mesh] = skeletal_mesh_in(pair.package);
    links[pair.mesh] = pair;
  }
  for (auto& mesh : project.edit_declared<MeshSpec>()) {
    if (!by_mesh.contains(mesh.name)) continue;
    mesh.spec.engine_lods = by_mesh.at(mesh.name)->levels;
    mesh.spec.drop_bones = drop_patterns_of(*by_mesh.at(mesh.name));
    project.contents.edit<MeshContext>().packaged.insert(mesh.name);
  }
}

PartSources sources_of_part(const Project& project, const std::string& part) {
  const auto& links = project.contents.get<PartLinks>().by_part;
  if (links.contains(part)) return links.at(part);
  return {is_package_name(part) ? "" : part};
}

Inputs inputs_of_character(const Project& project, const Declared<CharacterSpec>& character) {
  const PackageLibrary& library = PackageLibrary::of(project);
  Inputs inputs{character.subject};
  const auto* body = project.find<MeshSpec>(character.spec.body);
  if (character.spec.finds_bodies && body == nullptr) return inputs;
  // So that a baseline follows it when that file is renamed.
  if (body != nullptr && (character.spec.finds_bodies || character.spec.is_optional))
    inputs.sources = {body->spec.source};
  for (const std::string& name : character.spec.sync ? character.spec.sync->blueprints : Names{})
    inputs.uses.push_back(id_of_package(name));
  if (character.spec.sync) inputs.sources = {character.subject.where.file};
  for (const std::string& clip : character.spec.clips) inputs.uses.push_back(clip_id(clip));
  for (const std::string& part : parts_of(character.spec)) {
    const PartSources sources = sources_of_part(project, part);
    if (!sources.mesh.empty()) (is_package_name(part) ? inputs.uses : inputs.needs).push_back(mesh_id(sources.mesh));
    if (sources.package != nullptr) inputs.uses.push_back(id_of_package(sources.package->name));
    const PackagedMesh* mesh = skeletal_mesh_in(sources.package);
    if (const PackageFile* skeleton = mesh == nullptr ? nullptr : skeleton_package_of(library, *mesh))
      inputs.uses.push_back(id_of_package(skeleton->name));
    if (!is_package_name(part)) continue;
    const ReferenceEnd end = library.follow(part);
    for (const PackageFile* redirector : end.via) inputs.source_patterns.push_back(redirector->path);
    if (end.kind == ReferenceEnd::Kind::missing)
      inputs.source_patterns.push_back(library.stem_of(end.name) + ".uasset");
  }
  return inputs;
}

const MeshFacts* mesh_of_part(const Build& build, const std::string& part) {
  const std::string mesh = sources_of_part(build.project(), part).mesh;
  return mesh.empty() ? nullptr : build.facts_of<MeshFacts>(mesh_id(mesh));
}

std::optional<PartFacts> read_part(Build& build, const AssetId& character, const std::string& part) {
  const PartSources sources = sources_of_part(build.project(), part);
  const PackagedMesh* packaged = skeletal_mesh_in(sources.package);
  const MeshFacts* mesh = mesh_of_part(build, part);
  if (packaged == nullptr && mesh == nullptr) return std::nullopt;
  const std::string source =
      mesh == nullptr ? sources.model_file : build.project().find<MeshSpec>(sources.mesh)->spec.source;
  PartShape shape{mesh == nullptr ? Hash{} : mesh->bare_levels, {}, without_extension(file_name_of(source))};
  // The build owns a mesh's facts, and outlives those of every character.
  if (packaged == nullptr) return PartFacts{{std::shared_ptr<void>(), &mesh->chain}, PartOrigin::mesh, shape};
  std::optional<ChainFacts> chain;
  if (mesh != nullptr) chain = mesh->chain;
  if (!sources.model_file.empty() && stamp_of(join_path(build.settings.root, sources.model_file))) {
    const ChainRecipe recipe{.drop_bones = drop_patterns_of(*packaged), .engine_levels = packaged->levels};
    if (auto bare = chain_of_model_file(build, character, sources.model_file, recipe)) {
      chain = std::move(bare->facts);
      shape.model = bare->bare_levels;
    }
  }
  if (!chain)
    return PartFacts{std::make_shared<ChainFacts>(chain_of_package(PackageLibrary::of(build.project()), *packaged)),
                     PartOrigin::package};
  // One that matches another mesh has as many levels as that, which the game has yet to import.
  chain->levels.resize(packaged->levels, LodFacts(chain->levels.back()));
  return PartFacts{std::make_shared<ChainFacts>(std::move(*chain)), PartOrigin::both, shape};
}

std::optional<OtherSkeleton> compare_skeleton_assets(const Project& project, const std::string& body,
                                                     const std::string& outfit) {
  const PackageLibrary& library = PackageLibrary::of(project);
  const PackagedMesh* body_mesh = skeletal_mesh_in(sources_of_part(project, body).package);
  const PackagedMesh* outfit_mesh = skeletal_mesh_in(sources_of_part(project, outfit).package);
  if (body_mesh == nullptr || outfit_mesh == nullptr || body_mesh->skeleton.empty() || outfit_mesh->skeleton.empty())
    return std::nullopt;
  const auto name_now = [&](const std::string& skeleton) {
    const ReferenceEnd end = library.follow(skeleton);
    return end.file != nullptr ? end.file->name : end.name;
  };
  OtherSkeleton other{name_now(body_mesh->skeleton), name_now(outfit_mesh->skeleton)};
  if (folded_case(other.of_body) == folded_case(other.of_outfit)) return std::nullopt;
  const auto bones_with_parents = [&](const PackagedMesh& mesh) {
    std::map<std::string, std::string> parents;
    const std::vector<Bone> bones = chain_of_package(library, mesh).skeleton;
    for (const Bone& bone : bones)
      parents[folded_case(bone.name)] = bone.parent < 0 ? "" : folded_case(bones[bone.parent].name);
    return parents;
  };
  const auto theirs = bones_with_parents(*body_mesh);
  const auto own = bones_with_parents(*outfit_mesh);
  other.has_same_bones = !own.empty() && std::includes(theirs.begin(), theirs.end(), own.begin(), own.end());
  return other;
}

}  // namespace bakewell
