#include "vcs/git.h"

#include "core/groups.h"
#include "os/confinement.h"
#include "os/files.h"
#include "os/looks.h"
#include "os/system.h"
#include "vcs/checkout.h"

namespace bakewell {
namespace {

/// Left to look for itself, git would take a folder of the checkout for a repository if it held the right files, and
/// would run what that one's settings name.
Names in_repository(const std::string& top, Names arguments) {
  arguments.insert(arguments.begin(), {"--git-dir=" + join_path(top, ".git"), "--work-tree=" + join_path(top, "."),
                                       "-c", "core.fsmonitor=false"});
  return arguments;
}

/// For what Bakewell can do without.
std::string ask_git_if_any(const std::string& folder, const Names& arguments) {
  const auto top = find_repository(folder);
  if (!top) return "";
  // In a hook, that is a path from the top of the work tree.
  ProgramResult result = run_git(folder, {"GIT_INDEX_FILE"}, in_repository(*top, arguments));
  return result.failure.empty() ? std::move(result.output) : "";
}

/// For whoever observes this thread's looks, as git's own are not seen.
void note_file_of_git(const std::string& path) {
  if (is_out_of_reach(path)) distrust_looks();
  stamp_of(path);
}

/// Such as `HEAD`, which a linked work tree keeps elsewhere.
std::string path_in_git_folder(const std::string& top, const std::string& name) {
  const std::string own = join_path(top, ".git");
  return is_folder(own) ? join_path(own, name)
                        : join_path(top, trimmed(ask_git_if_any(top, {"rev-parse", "--git-path", name})));
}

/// But for those below the folder.
void note_ignore_files(const std::string& folder) {
  const auto top = find_repository(folder);
  if (!top) return;
  for (std::string above = folder; is_within(above, *top); above = folder_of(above))
    note_file_of_git(join_path(above, ".gitignore"));
  for (const char* name : {"info/exclude", "config"}) note_file_of_git(path_in_git_folder(*top, name));
  for (const char* name : {"/.gitconfig", "/.config/git/config", "/.config/git/ignore"})
    note_file_of_git(home_folder() + name);
  const std::string own_list(trimmed(ask_git_if_any(folder, {"config", "--path", "core.excludesFile"})));
  if (!own_list.empty()) note_file_of_git(join_path(*top, own_list));
}

/// Empty if git fails. It runs at the top, as a hook may be given another index by a path from there.
std::string compare_with_commit(const std::string& top, const std::string& commit, bool in_index, const Names& options,
                                const Names& patterns) {
  Names arguments{"-c", "core.quotePath=false", "diff-index"};
  append(arguments, options);
  if (in_index) arguments.emplace_back("--cached");
  append(arguments, Names{commit, "--"});
  append(arguments, patterns);
  ProgramResult result = run_git(top, {}, in_repository(top, arguments));
  return result.failure.empty() ? std::move(result.output) : "";
}

Names sorted_paths_in(const std::string& listing) {
  Names paths;
  for (const std::string_view path : entries_in(listing)) paths.push_back(normal_path(path));
  sort_unique(paths);
  return paths;
}

/// Of a listing whose paths start at the top of the work tree. They are sorted.
Names paths_from(const std::string& folder, const std::string& top, const std::string& listing) {
  Names paths = sorted_paths_in(listing);
  const std::string whole_folder = absolute_path(folder);
  for (std::string& path : paths) path = relative_path(join_path(top, path), whole_folder);
  sort_unique(paths);
  return paths;
}

}  // namespace

std::optional<std::string> find_repository(const std::string& folder) {
  for (std::string top = absolute_path(folder); !top.empty(); top = folder_of(top)) {
    if (is_folder(join_path(top, ".git")) || is_file(join_path(top, ".git"))) return top;
  }
  return std::nullopt;
}

std::string git(const std::string& folder, Names arguments) {
  const std::string top = find_repository(folder).value_or(folder);
  return Checkout{folder}.run(top == folder ? std::move(arguments) : in_repository(top, std::move(arguments)));
}

std::map<std::string, Names> lines_removed_since_commit(const std::string& folder, const std::string& commit,
                                                        const Names& patterns, bool in_index) {
  const auto top = find_repository(folder);
  if (!top) return {};
  const std::string patch = compare_with_commit(
      *top, commit, in_index, {"--patch", "--text", "--unified=0", "--no-prefix", "--diff-filter=DM"}, patterns);
  std::map<std::string, Names> lines;
  Names* own = nullptr;
  for (const std::string& line : split(patch, '\n')) {
    if (line.starts_with("diff --git ")) {
      own = nullptr;
    } else if (own == nullptr && line.starts_with("--- ")) {
      own = &lines[relative_path(join_path(*top, trimmed(line.substr(4))), absolute_path(folder))];
    } else if (own != nullptr && line.starts_with('-')) {
      own->push_back(line.substr(1));
    }
  }
  return lines;
}

Names files_deleted_since_commit(const std::string& folder, const std::string& commit, bool in_index) {
  const auto top = find_repository(folder);
  if (!top) return {};
  return paths_from(folder, *top,
                    compare_with_commit(*top, commit, in_index, {"--name-only", "-z", "--diff-filter=D"}, {}));
}

Names untracked_files(const std::string& folder, const std::string& pattern) {
  const auto top = find_repository(folder);
  if (!top) return {};
  return paths_from(folder, *top, git(*top, {"ls-files", "--others", "--exclude-standard", "-z", "--", pattern}));
}

std::string current_branch(const std::string& folder) {
  if (const auto top = find_repository(folder)) note_file_of_git(path_in_git_folder(*top, "HEAD"));
  const std::string branch(trimmed(ask_git_if_any(folder, {"branch", "--show-current"})));
  return branch.empty() ? std::string(trimmed(ask_git_if_any(folder, {"rev-parse", "HEAD"}))) : branch;
}

Names ignored_by_git(const std::string& folder) {
  note_ignore_files(folder);
  return sorted_paths_in(
      ask_git_if_any(folder, {"ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z"}));
}

Names added_to_git_by_force(const std::string& folder) {
  note_ignore_files(folder);
  if (const auto top = find_repository(folder)) note_file_of_git(path_in_git_folder(*top, "index"));
  return sorted_paths_in(ask_git_if_any(folder, {"ls-files", "--cached", "--ignored", "--exclude-standard", "-z"}));
}

bool is_tracked_by_git(const std::string& folder, const std::string& path) {
  return !ask_git_if_any(folder, {"ls-files", "--", path}).empty();
}

}  // namespace bakewell
