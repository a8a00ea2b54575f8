#include "vcs/git.h"

#include "core/groups.h"
#include "os/files.h"
#include "vcs/checkout.h"

namespace bakewell {
namespace {

/// Left to look for itself, git would take a folder of the checkout for a repository if it held the right files, and
/// would run what that one's settings name.
Names in_repository(const std::string& top, Names arguments) {
  arguments.insert(arguments.begin(),
                   {"--git-dir=" + join_path(top, ".git"), "--work-tree=" + top, "-c", "core.fsmonitor=false"});
  return arguments;
}

/// For what Bakewell can do without.
std::string ask_git_if_any(const std::string& folder, const Names& arguments) {
  const auto top = find_repository(folder);
  if (!top) return "";
  // In a hook, that is a path from the top of the work tree.
  ProgramResult result = run_git(folder, {"-u", "GIT_INDEX_FILE"}, in_repository(*top, arguments));
  return result.failure.empty() ? std::move(result.output) : "";
}

}  // namespace

std::optional<std::string> find_repository(const std::string& folder) {
  for (std::string top = absolute_path(folder);; top = folder_of(top)) {
    if (is_folder(join_path(top, ".git")) || is_file(join_path(top, ".git"))) return top;
    if (top == "/") return std::nullopt;
  }
}

std::string git(const std::string& folder, Names arguments) {
  const std::string top = find_repository(folder).value_or(folder);
  return Checkout{folder}.run(top == folder ? std::move(arguments) : in_repository(top, std::move(arguments)));
}

std::string current_branch(const std::string& folder) {
  // For whoever observes this thread's looks, as git's own are not seen.
  if (const auto top = find_repository(folder)) {
    const std::string own = join_path(*top, ".git");
    const std::string git_folder(
        is_folder(own) ? own : std::string(trimmed(ask_git_if_any(folder, {"rev-parse", "--absolute-git-dir"}))));
    stamp_of(git_folder + "/HEAD");
  }
  const std::string branch(trimmed(ask_git_if_any(folder, {"branch", "--show-current"})));
  return branch.empty() ? std::string(trimmed(ask_git_if_any(folder, {"rev-parse", "HEAD"}))) : branch;
}

Names ignored_by_git(const std::string& folder) {
  const std::string listing =
      ask_git_if_any(folder, {"ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z"});
  Names paths;
  for (const std::string_view path : entries_in(listing)) paths.push_back(normal_path(path));
  sort_unique(paths);
  return paths;
}

bool is_tracked_by_git(const std::string& folder, const std::string& path) {
  return !ask_git_if_any(folder, {"ls-files", "--", path}).empty();
}

}  // namespace bakewell
