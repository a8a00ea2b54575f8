#include <fmt/format.h>

#include "assets/asset_kind.h"
#include "assets/new_project.h"
#include "cli/commands.h"
#include "core/groups.h"
#include "core/json.h"
#include "os/console.h"
#include "os/files.h"
#include "os/listing.h"
#include "os/real_files.h"

namespace bakewell {
namespace {

constexpr const char* manifest_path = "manifests/content.yaml";

void adopt_content(NewProject& project) {
  const auto& kinds = all_kinds();
  const Listing listing = list_tree(project.root, "", [](const std::string& folder) { return folder != "out"; });
  if (!listing.unseen.empty())
    project.remarks += printable("Left out, as they cannot be listed: " + listed(listing.unseen) + ".") + "\n";
  for (const std::string& path : listing.files) {
    auto kind = kinds.rbegin();
    while (kind != kinds.rend() && !(*kind)->adopt_file(path, project)) ++kind;
  }
  for (const AssetKind* kind : kinds) kind->finish_adopting(project);
}

void ignore_in_git(const std::string& root) {
  std::string text = read_file(root + "/.gitignore").value_or("");
  const Names lines = split(replace_all(text, "\r", ""), '\n');
  for (const std::string rule : {"/out/", ".bakewell/", ".bakewell-quarantine/"}) {
    if (!contains(lines, rule)) text.append(text.empty() || text.ends_with('\n') ? "" : "\n").append(rule).append("\n");
  }
  write_named_file(root + "/.gitignore", text);
}

}  // namespace

ExitStatus init_command(const Options& options) {
  const std::string root = absolute_path(options.folder);
  for (const char* file : {project_file, manifest_path}) {
    if (is_taken(join_path(root, file)))
      throw UsageError(fmt::format("{} is already there, and `init` never overwrites", file));
  }
  NewProject project(root);
  adopt_content(project);
  write_file(join_path(root, manifest_path), project.manifest_text());
  write_file(join_path(root, project_file), "version: 1\n" + project.project_lines);
  ignore_in_git(root);
  print(options.json() ? json_text({{"version", 1}, {"wrote", {project_file, manifest_path, ".gitignore"}}})
                       : fmt::format("Found {}, and listed them in {}.\n{}Look it over, then run `bakewell check`.\n",
                                     project.summary(), manifest_path, project.remarks));
  return exit_clean;
}

}  // namespace bakewell
