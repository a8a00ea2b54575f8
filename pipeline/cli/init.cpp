#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include "assets/asset_kind.h"
#include "cli/commands.h"
#include "core/groups.h"
#include "core/json.h"
#include "driver/stray_files.h"
#include "loading/load_project.h"
#include "os/console.h"
#include "os/files.h"
#include "os/real_files.h"
#include "sources/adopter.h"
#include "sources/map_files.h"
#include "sources/new_project.h"
#include "vcs/git.h"

namespace bakewell {
namespace {

void ignore_in_git(const std::string& root) {
  std::string text = read_file(root + "/.gitignore").value_or("");
  const Names lines = split(replace_all(text, "\r", ""), '\n');
  for (const std::string rule : {"/out/", ".bakewell/", ".bakewell-quarantine/"}) {
    if (!contains(lines, rule)) text.append(text.empty() || text.ends_with('\n') ? "" : "\n").append(rule).append("\n");
  }
  write_named_file(root + "/.gitignore", text);
}

/// Such as an engine's `Library` or `Saved`. The hook would never see their files.
Names folders_that_git_ignores(const std::string& root) {
  const auto repository = find_repository(root);
  if (!repository) return {};
  Names folders;
  // Only those that a pattern names, and not those that happen to hold nothing else than ignored files.
  for (const std::string& line :
       split(git(root, {"status", "--porcelain", "-z", "--ignored=matching", "--untracked-files=normal", "."}), '\0')) {
    if (!line.starts_with("!! ") || !line.ends_with('/')) continue;
    const std::string folder = relative_path(normal_path(join_path(*repository, line.substr(3))), root);
    if (("/" + folder).find("/.") == std::string::npos && folder != "out") folders.push_back(folder + "/**");
  }
  return folders;
}

Project with_typed_world(const Options& options, Project project) {
  if (options.centre_deg.empty()) return project;
  if (world_frame(project)) throw UsageError("this project has a `world` already, so leave out --centre and --size");
  if (!(std::abs(options.centre_deg[0]) <= 180 && std::abs(options.centre_deg[1]) <= 89))
    throw UsageError("--centre takes a longitude from -180 to 180, and then a latitude from -89 to 89");
  project.contents.edit<WorldSection>().frame = {
      options.centre_deg[0], options.centre_deg[1], {options.size_m.front(), options.size_m.back()}};
  return project;
}

std::string free_manifest_path(const std::string& root) {
  std::string path = "manifests/content.yaml";
  for (int number = 2; is_taken(join_path(root, path)); ++number)
    path = fmt::format("manifests/content_{}.yaml", number);
  return path;
}

/// Returns the files that it wrote.
Names write_project(const NewProject& found, bool is_new) {
  const Project& project = found.build.project();
  if (!is_new && found.is_empty()) return {};
  const std::string manifest = free_manifest_path(project.root);
  write_file(join_path(project.root, manifest), found.manifest_text());
  if (!is_new) return {manifest};
  Names ignored = project.ignore.patterns();
  std::transform(ignored.begin(), ignored.end(), ignored.begin(), json_quoted);
  const std::string ignore = ignored.empty() ? "" : "ignore: [" + joined(ignored, ", ") + "]   # what tools make\n";
  write_file(join_path(project.root, project_file), "version: 1\n" + found.project_lines + ignore);
  ignore_in_git(project.root);
  return {project_file, manifest, ".gitignore"};
}

std::string advice_on(const NewProject& found, const Names& written, bool is_new) {
  if (written.empty()) return found.remarks + "Found nothing new to declare.\n";
  const std::string& manifest = written[is_new ? 1 : 0];
  Findings mistakes;
  const bool is_read = contains(load_project(found.build.settings.root, mistakes).manifest_files, manifest);
  return fmt::format("Found {}, and declared {} in {}.\n{}{}Look it over, then run `bakewell check`.\n",
                     found.is_empty() ? "no content" : found.summary(), found.is_empty() ? "none" : "them", manifest,
                     found.remarks, is_read ? "" : "Add that file to `manifests` in pipeline.yaml.\n");
}

}  // namespace

ExitStatus init_command(const Options& options) {
  const std::string root = absolute_path(options.folder);
  make_folders(root);
  const bool is_new = !is_taken(join_path(root, project_file));
  if (is_new && is_taken(join_path(root, "manifests/content.yaml")))
    throw UsageError("manifests/content.yaml is already there with no pipeline.yaml, and `init` never overwrites");
  const std::string scratch = make_temporary_folder();
  Options adjusted = options;
  adjusted.runs_checks = false;
  adjusted.load = [&](Findings& mistakes) {
    if (!is_new) return with_typed_world(options, load_project(root, mistakes));
    Project project = empty_project(root, scratch);
    Names ignored = folders_that_git_ignores(root);
    for (const Adopter* kind : kinds_in_role<Adopter>()) {
      for (const std::string& folder : kind->scratch_folders(project)) ignored.push_back(folder + "/**");
    }
    project.ignore = IgnoreList(std::move(ignored));
    return with_typed_world(options, std::move(project));
  };
  const ExitStatus status = answer(adjusted, Goal::dry_run, {}, [&](Session& session) {
    Claims claims = claims_on_content(session.build);
    append(claims.unclaimed, claims.in_doubt);
    NewProject found(session.build, claims.unclaimed, claims.claimed, session.build.settings.ignore.patterns());
    if (!claims.unseen.empty())
      found.remarks += printable("Left out, as they cannot be listed: " + listed(claims.unseen) + ".") + "\n";
    if (!claims.unread.empty())
      found.remarks +=
          printable("Left out, as Bakewell does not read their formats: " + listed(claims.unread, 5) + ".") + "\n";
    for (const Adopter* kind : kinds_in_role<Adopter>()) kind->adopt_by_content(found);
    for (const Adopter* kind : kinds_in_role<Adopter>()) kind->finish_adopting(found);
    if (!options.centre_deg.empty() && found.summary().empty()) {
      remove_tree(scratch);
      throw UsageError("nothing here lies in that world, so nothing is written. --centre takes the longitude first.\n" +
                       std::string(trimmed(found.remarks)));
    }
    const Names written = write_project(found, is_new);
    return options.json() ? json_text({{"version", 1}, {"wrote", written}}) : advice_on(found, written, is_new);
  });
  remove_tree(scratch);
  return status;
}

}  // namespace bakewell
