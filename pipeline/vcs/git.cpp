#include "vcs/git.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <set>

#include "core/errors.h"
#include "core/groups.h"
#include "os/confinement.h"
#include "os/files.h"
#include "os/real_files.h"
#include "os/run_program.h"

namespace bakewell {
namespace {

constexpr double git_limit_s = 600;
constexpr size_t paths_a_call = 200;
constexpr int64_t largest_pointer_bytes = 1024;

std::vector<std::string_view> entries_in(std::string_view output) {
  std::vector<std::string_view> entries;
  for (size_t end = 0; (end = output.find('\0')) != std::string_view::npos; output.remove_prefix(end + 1))
    entries.push_back(output.substr(0, end));
  return entries;
}

/// A work tree, with the index by which it is judged.
struct Checkout {
  std::string folder;
  std::string index_file;  ///< Empty for the one that git would use.

  std::string run(Names arguments) const {
    const std::string command = joined(arguments, " ").substr(0, 80);
    arguments.insert(arguments.begin(), {"git", "--no-optional-locks"});
    // In a hook these speak of the outer repository.
    if (!index_file.empty())
      arguments.insert(arguments.begin(), {"env", "-u", "GIT_DIR", "-u", "GIT_WORK_TREE", "-u", "GIT_COMMON_DIR", "-u",
                                           "GIT_OBJECT_DIRECTORY", "GIT_INDEX_FILE=" + index_file});
    ProgramResult result = run_program(arguments, folder, git_limit_s, {most_source_bytes});
    if (!result.failure.empty())
      throw MachineError(fmt::format("`git {}` {} in {}: {}", command, result.failure, folder, trimmed(result.errors)));
    return std::move(result.output);
  }

  std::string line(const Names& arguments) const { return std::string(trimmed(run(arguments))); }
};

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
  Names command{"env", "-u", "GIT_INDEX_FILE", "git", "--no-optional-locks"};
  append(command, in_repository(*top, arguments));
  ProgramResult result = run_program(command, folder, git_limit_s, {most_source_bytes});
  return result.failure.empty() ? std::move(result.output) : "";
}

std::string lfs_objects_folder(const Checkout& checkout) {
  const std::string git_folder = join_path(checkout.folder, checkout.line({"rev-parse", "--git-common-dir"}));
  return join_path(git_folder, checkout.line({"config", "--default=lfs", "lfs.storage"})) + "/objects";
}

/// Empty unless the file is a pointer.
std::string lfs_pointer_at(const std::string& path) {
  const auto stamp = stamp_of(path);
  std::string text = stamp && stamp->size < largest_pointer_bytes ? read_file(path).value_or("") : "";
  return is_lfs_pointer(text) ? text : "";
}

/// A pointer whose object was never fetched stays, to be reported as `source-lfs-pointer`.
void resolve_pointer(const std::string& path, const std::string& objects) {
  const std::string id = lfs_object_of(lfs_pointer_at(path));
  if (id.empty()) return;
  const std::string object = fmt::format("{}/{}/{}/{}", objects, id.substr(0, 2), id.substr(2, 2), id);
  if (stamp_of(object)) link_file(object, path);
}

void copy_from_index(const Checkout& checkout, const std::string& mirror, Names paths) {
  if (paths.empty()) return;
  // `git add -N` only announces a file.
  const std::string announced = checkout.run({"diff-files", "--name-only", "--diff-filter=A", "-z"});
  for (const std::string_view path : entries_in(announced)) std::erase(paths, path);
  for (size_t first = 0; first < paths.size(); first += paths_a_call) {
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
    for (size_t i = first; i < std::min(paths.size(), first + paths_a_call); ++i) arguments.push_back(paths[i]);
    checkout.run(arguments);
  }
  std::erase_if(paths, [&](const std::string& path) { return lfs_pointer_at(join_path(mirror, path)).empty(); });
  if (paths.empty()) return;
  const std::string objects = lfs_objects_folder(checkout);
  bring_within_reach(objects);
  for (const std::string& path : paths) resolve_pointer(join_path(mirror, path), objects);
}

/// A line of `git ls-files -v --stage --others`.
struct Listed {
  std::string_view line;

  bool is_in_index() const { return !line.starts_with('?'); }
  /// Other tags mark a file that git was told not to look at.
  bool is_watched() const { return line.starts_with('H'); }
  bool is_link() const { return is_in_index() && line.substr(2).starts_with("120000"); }
  bool is_submodule() const { return is_in_index() && line.substr(2).starts_with("160000"); }
  std::string object() const { return split(line.substr(0, line.find('\t')), ' ').at(2); }
  std::string_view path() const { return line.substr(is_in_index() ? line.find('\t') + 1 : 2); }
};

/// Where the work tree differs from the index.
struct Differences {
  std::set<std::string_view> files;    ///< Of the index.
  std::set<std::string_view> folders;  ///< All that hold any difference, a file that the index lacks included.

  void add(std::string_view path, bool is_in_index) {
    if (is_in_index) files.insert(path);
    for (size_t slash = path.find('/'); slash != std::string_view::npos && slash + 1 < path.size();
         slash = path.find('/', slash + 1))
      folders.insert(path.substr(0, slash));
  }

  /// The highest folder above a path that holds no difference, or else the path.
  std::string_view highest_unchanged(std::string_view path) const {
    size_t slash = path.find('/');
    while (slash != std::string_view::npos && folders.contains(path.substr(0, slash)))
      slash = path.find('/', slash + 1);
    return path.substr(0, slash);
  }
};

Mirror mirror_checkout(const Checkout& checkout, const std::string& mirror);

/// As the commit that the outer index records, whatever is checked out or staged in it. Returns the
/// submodules that are absent.
Names mirror_submodule(const std::string& folder, const std::string& commit, const std::string& mirror) {
  const Checkout submodule{folder, join_path(folder_of(mirror), "." + file_name_of(mirror) + ".index")};
  if (!is_taken(folder + "/.git") ||
      submodule.line({"rev-list", "--ignore-missing", "--max-count=1", commit}).empty()) {
    remove_tree(mirror);
    link_file(".absent-submodule", mirror);
    return {folder};
  }
  // Its own index knows which files are untouched, so that those need not be copied. Hidden, no pattern matches it.
  const std::string own_index = submodule.line({"rev-parse", "--absolute-git-dir"}) + "/index";
  bring_within_reach(own_index);
  if (stamp_of(own_index)) copy_file(own_index, submodule.index_file);
  submodule.run({"read-tree", "--reset", "-i", commit});
  return mirror_checkout(submodule, mirror).absent_submodules;
}

Mirror mirror_checkout(const Checkout& checkout, const std::string& mirror) {
  const auto ask = [&](const Names& arguments) {
    return std::async(std::launch::async, &Checkout::run, checkout, arguments);
  };
  auto asked_changes = ask({"diff", "--cached", "--name-status", "--no-renames", "-z"});
  auto asked_listing = ask({"ls-files", "-v", "--stage", "--others", "--directory", "-z"});
  // Touched files count as modified here, which costs only a copy.
  const std::string modified = checkout.run({"diff-files", "--name-only", "--ignore-submodules", "-z"});
  const std::string changes = asked_changes.get();
  const std::string listing = asked_listing.get();

  Differences differences;
  Mirror result;
  const std::vector<std::string_view> words = entries_in(changes);
  for (size_t i = 0; i + 1 < words.size(); i += 2) {
    if (words[i] == "U") throw UsageError("git's index has unmerged files. Resolve them first");
    (words[i] == "D" ? result.deleted : result.staged).push_back(join_path(mirror, words[i + 1]));
    if (words[i] != "D" && !lfs_pointer_at(join_path(checkout.folder, words[i + 1])).empty())
      differences.add(words[i + 1], true);
  }
  for (const std::string_view path : entries_in(modified)) differences.add(path, true);
  const std::vector<std::string_view> lines = entries_in(listing);
  for (const std::string_view line : lines) {
    // A link is copied, so that it leads to the index's file. It also gives a staged file names that cannot be told
    // from its own.
    const Listed entry{line};
    if (!entry.is_watched() || entry.is_link() || entry.is_submodule())
      differences.add(entry.path(), entry.is_in_index());
    if (entry.is_link()) result.staged_is_all = false;
  }

  remove_tree(mirror);
  make_folders(mirror);
  std::string_view linked;
  for (const std::string_view line : lines) {
    const std::string_view path = Listed{line}.path();
    if (!Listed{line}.is_in_index() || (!linked.empty() && is_within(path, linked)) || differences.files.contains(path))
      continue;
    linked = differences.highest_unchanged(path);
    link_file(join_path(checkout.folder, linked), join_path(mirror, linked));
  }
  copy_from_index(checkout, mirror, Names(differences.files.begin(), differences.files.end()));
  for (const std::string_view line : lines) {
    const Listed entry{line};
    if (!entry.is_submodule()) continue;
    append(result.absent_submodules,
           mirror_submodule(join_path(checkout.folder, entry.path()), entry.object(), join_path(mirror, entry.path())));
  }
  return result;
}

}  // namespace

Mirror mirror_index(const std::string& repository, const std::string& mirror) {
  return mirror_checkout({repository}, mirror);
}

std::optional<std::string> find_repository(const std::string& folder) {
  for (std::string top = absolute_path(folder);; top = folder_of(top)) {
    if (is_folder(join_path(top, ".git")) || stamp_of(join_path(top, ".git"))) return top;
    if (top == "/") return std::nullopt;
  }
}

std::string git(const std::string& folder, Names arguments) {
  const std::string top = find_repository(folder).value_or(folder);
  return Checkout{folder}.run(top == folder ? std::move(arguments) : in_repository(top, std::move(arguments)));
}

std::string current_branch(const std::string& folder) {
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
