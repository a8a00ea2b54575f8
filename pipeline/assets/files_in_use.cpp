#include "assets/files_in_use.h"

#include "assets/asset_kind.h"
#include "assets/program_reads.h"
#include "manifest/baseline.h"
#include "os/files.h"
#include "os/listing.h"

namespace bakewell {

FilesInUse::FilesInUse(const Project& project) {
  add_own_files(project);
  add_declared(project, nullptr);
}

FilesInUse::FilesInUse(const Build& build) {
  add_own_files(build.project);
  add_declared(build.project, &build);
  // Building an asset has turned its patterns into sources.
  for (const auto& entry : build.assets()) add(build.project, {entry.second.subject, entry.second.sources});
}

void FilesInUse::add_own_files(const Project& project) {
  Names files{project_file, baseline_file};
  append(files, project.manifest_files);
  append(files, project.rules_files);
  add(project, {.sources = files});
  for (const auto& [id, check] : project.rules.checks)
    add(project, {.source_patterns = input_patterns(project, check)});
}

void FilesInUse::add_declared(const Project& project, const Build* build) {
  std::vector<Declaration> declarations;
  for (const AssetKind* kind : all_kinds()) {
    if (build == nullptr || !build->has_all_declared) kind->declare(project, declarations);
    for (const Inputs& inputs : kind->other_sources(project)) add(project, inputs);
  }
  for (const Declaration& declaration : declarations) {
    if (build == nullptr || build->find(declaration.inputs.subject.asset) == nullptr) add(project, declaration.inputs);
  }
}

void FilesInUse::add(const Project& project, const Inputs& asset) {
  Names files = asset.sources;
  for (const std::string& pattern : asset.source_patterns) append(files, files_of_pattern(project.root, pattern));
  for (const std::string& file : files) {
    if (const auto id = id_of_file(join_path(project.root, file))) readers_.emplace(*id, asset.subject.asset);
  }
}

AssetIds FilesInUse::readers_of(const std::string& path) const {
  AssetIds assets;
  const auto id = id_of_file(path);
  if (!id) return assets;
  for (auto [entry, end] = readers_.equal_range(*id); entry != end; ++entry) assets.push_back(entry->second);
  sort_unique(assets);
  return assets;
}

Names files_of_pattern(const std::string& root, const std::string& pattern) {
  return glob_files(root, is_folder(join_path(root, pattern)) ? pattern + "/**" : pattern);
}

Names input_patterns(const Project& project, const StudioCheck& check) {
  Names patterns = check.inputs;
  append(patterns, files_named_in(project, check.run));
  sort_unique(patterns);
  return patterns;
}

}  // namespace bakewell
