#include "steps/git.h"

#include <fmt/format.h>

#include <set>

#include "core/errors.h"
#include "core/files.h"
#include "core/groups.h"
#include "core/run_program.h"

namespace bakewell {
namespace {

constexpr double git_limit_s = 600;
constexpr size_t paths_a_call = 200;
constexpr int64_t largest_pointer_bytes = 1024;

std::set<std::string> paths_in(const std::string& output) {
  const Names paths = split(output, '\0');
  return {paths.begin(), paths.end() - 1};
}

/// A pointer whose object was never fetched stays, to be reported as `source-lfs-pointer`.
void resolve_pointer(const std::string& path, const std::string& objects) {
  const auto stamp = stamp_of(path);
  const std::string text = stamp && stamp->size < largest_pointer_bytes ? read_file(path).value_or("") : "";
  constexpr std::string_view mark = "\noid sha256:";
  const size_t at = text.find(mark);
  if (!text.starts_with("version https://git-lfs") || at == std::string::npos) return;
  const std::string id = text.substr(at + mark.size(), 64);
  if (id.size() != 64 || id.find_first_not_of("0123456789abcdef") != std::string::npos) return;
  const std::string object = fmt::format("{}/{}/{}/{}", objects, id.substr(0, 2), id.substr(2, 2), id);
  if (stamp_of(object)) link_file(object, path);
}

}  // namespace

std::optional<std::string> find_repository(const std::string& folder) {
  for (std::string top = absolute_path(folder);; top = folder_of(top)) {
    if (is_folder(join_path(top, ".git")) || stamp_of(join_path(top, ".git"))) return top;
    if (top == "/") return std::nullopt;
  }
}

std::string git(const std::string& repository, Names arguments) {
  const std::string command = joined(arguments, " ").substr(0, 80);
  arguments.insert(arguments.begin(), {"git", "--no-optional-locks"});
  ProgramResult result = run_program(arguments, repository, git_limit_s);
  if (!result.failure.empty())
    throw MachineError(fmt::format("`git {}` {}: {}", command, result.failure, trimmed(result.errors)));
  return std::move(result.output);
}

void mirror_index(const std::string& repository, const std::string& mirror) {
  if (!git(repository, {"ls-files", "--unmerged"}).empty())
    throw UsageError("git's index has unmerged files. Resolve them first");
  remove_tree(mirror);
  make_folders(mirror);
  // Touched files count as changed here, which costs only a copy.
  const std::set<std::string> changed =
      paths_in(git(repository, {"diff-files", "--name-only", "--ignore-submodules", "-z"}));
  const std::set<std::string> only_announced =
      paths_in(git(repository, {"diff-files", "--name-only", "--diff-filter=A", "-z"}));
  Names paths;
  Names to_copy;
  for (const std::string& entry : paths_in(git(repository, {"ls-files", "-v", "-z"}))) {
    const std::string path = entry.substr(2);
    if (only_announced.contains(path)) continue;
    paths.push_back(path);
    // Any other tag means that git has been told not to look at the file.
    if (entry.starts_with('H') && !changed.contains(path)) {
      link_file(join_path(repository, path), join_path(mirror, path));
    } else {
      to_copy.push_back(path);
    }
  }
  for (size_t first = 0; first < to_copy.size(); first += paths_a_call) {
    // With Git LFS off, so that a commit never waits for the network.
    Names arguments{"-c",
                    "filter.lfs.process=",
                    "-c",
                    "filter.lfs.smudge=",
                    "-c",
                    "filter.lfs.required=false",
                    "checkout-index",
                    "--ignore-skip-worktree-bits",
                    "--prefix=" + mirror + "/",
                    "--"};
    for (size_t i = first; i < std::min(to_copy.size(), first + paths_a_call); ++i) arguments.push_back(to_copy[i]);
    git(repository, arguments);
  }
  const std::string objects =
      join_path(repository, trimmed(git(repository, {"rev-parse", "--git-common-dir"}))) + "/lfs/objects";
  for (const std::string& path : is_folder(objects) ? paths : Names{})
    resolve_pointer(join_path(mirror, path), objects);
}

}  // namespace bakewell
