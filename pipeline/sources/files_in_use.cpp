#include "sources/files_in_use.h"

#include "assets/asset_kind.h"
#include "assets/world_maker.h"
#include "manifest/baseline.h"
#include "os/files.h"
#include "os/listing.h"
#include "programs/program_reads.h"

namespace bakewell {

namespace {

struct UsedFile {
  AssetId reader;
  std::string path;  ///< A whole one.
};

/// By inode, which files on other drives may share.
constexpr Index<UsedFile> files_in_use_index{"files in use"};

/// Those that no declaration lists, but for the checks'.
constexpr Index<std::vector<Inputs>> own_files_index{"own files"};

std::vector<Inputs> own_files_of(const Project& project) {
  Inputs own{.sources = {project_file, baseline_file}};
  append(own.sources, project.manifest_files);
  append(own.sources, project.rules_files);
  std::vector<Inputs> all{own};
  for (const WorldMaker* kind : kinds_in_role<WorldMaker>()) append(all, kind->undeclared_sources(project));
  return all;
}

Inputs inputs_of_checks(const ProjectSettings& project) {
  Inputs inputs;
  for (const auto& [id, check] : project.rules.checks) append(inputs.source_patterns, input_patterns(project, check));
  return inputs;
}

Names whole_paths_of(const std::string& root, const Inputs& asset) {
  Names files = asset.sources;
  for (const std::string& pattern : asset.source_patterns) append(files, files_of_pattern(root, pattern));
  sort_unique(files);
  for (std::string& file : files) file = join_path(root, file);
  return files;
}

void put_whole_paths(Build& build, const Inputs& asset) {
  for (const std::string& path : whole_paths_of(build.settings.root, asset)) {
    if (const auto stamp = stamp_of(path))
      build.graph.put(files_in_use_index, std::to_string(stamp->inode), {asset.subject.asset, path});
  }
}

}  // namespace

// Building an asset has turned its patterns into sources.
void put_files_in_use(Build& build, const Inputs& asset) {
  // A part's files are put for its whole. Otherwise a save of one heightmap would make all its tiles stale.
  if (build.graph.is_kept() && !traits_of(asset.subject.asset)->part_of)
    put_whole_paths(build, {asset.subject, asset.sources});
}

void update_own_files_in_use(Build& build) {
  // Each of these is apart, so that a save of a map, a tile or a script does not load the project.
  build.graph.update_one({"own files"}, "",
                         [&] { build.graph.put(own_files_index, "", own_files_of(build.project())); });
  build.graph.update_one({"stamps of own files"}, "", [&] {
    const std::vector<Inputs> all = build.graph.first(own_files_index).value();
    for (const Inputs& inputs : all) put_whole_paths(build, inputs);
  });
  build.graph.update_one({"files of checks"}, "", [&] { put_whole_paths(build, inputs_of_checks(build.settings)); });
}

FilesInUse::FilesInUse(const Project& project) { add_declared(project, nullptr); }

FilesInUse::FilesInUse(const Build& build) {
  if (build.graph.is_kept()) {
    graph_ = &build.graph;
    return;
  }
  add_declared(build.project(), &build);
  for (const auto& entry : build.assets()) add(build.settings.root, {entry.second.subject, entry.second.sources});
}

void FilesInUse::add_declared(const Project& project, const Build* build) {
  for (const Inputs& inputs : own_files_of(project)) add(project.root, inputs);
  add(project.root, inputs_of_checks(project));
  if (build != nullptr && build->has_all_declared) return;
  std::vector<Declaration> declarations;
  for (const AssetKind* kind : all_kinds()) kind->declare(project, declarations);
  for (const Declaration& declaration : declarations) {
    if (build == nullptr || build->find(declaration.inputs.subject.asset) == nullptr)
      add(project.root, declaration.inputs);
  }
}

void FilesInUse::add(const std::string& root, const Inputs& asset) {
  for (const std::string& path : whole_paths_of(root, asset)) {
    if (const auto id = id_of_file(path)) readers_.emplace(*id, asset.subject.asset);
  }
}

AssetIds FilesInUse::readers_of(const std::string& path) const {
  AssetIds assets;
  const auto id = graph_ == nullptr || stamp_of(path) ? id_of_file(path) : std::nullopt;
  if (!id) return assets;
  for (auto [entry, end] = readers_.equal_range(*id); entry != end; ++entry) assets.push_back(entry->second);
  if (graph_ != nullptr) {
    for (const UsedFile& file : graph_->entries(files_in_use_index, std::to_string(id->inode))) {
      if (id_of_file(file.path) == id) assets.push_back(file.reader);
    }
  }
  sort_unique(assets);
  return assets;
}

Names files_of_pattern(const std::string& root, const std::string& pattern) {
  return glob_files(root, is_folder(join_path(root, pattern)) ? pattern + "/**" : pattern);
}

Names input_patterns(const ProjectSettings& project, const StudioCheck& check) {
  Names patterns = check.inputs;
  append(patterns, files_named_in(project, check.run));
  sort_unique(patterns);
  return patterns;
}

}  // namespace bakewell
