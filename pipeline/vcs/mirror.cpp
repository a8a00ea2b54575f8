#include "vcs/mirror.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <set>

#include "core/encoding.h"
#include "core/errors.h"
#include "core/groups.h"
#include "os/confinement.h"
#include "os/files.h"
#include "os/real_files.h"
#include "vcs/checkout.h"

namespace bakewell {
namespace {

constexpr int64_t largest_pointer_bytes = 1024;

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

std::string as_entries(const Names& paths) {
  std::string entries;
  for (const std::string& path : paths) entries.append(path).push_back('\0');
  return entries;
}

/// With a copy of its index, in which a sparse checkout leaves none of those paths out. The option that does as much
/// for `checkout-index` came only with git 2.36.
Checkout with_paths_restored(const Checkout& checkout, const std::string& index_copy, const Names& paths) {
  const std::string index = join_path(checkout.folder, checkout.line({"rev-parse", "--git-path", "index"}));
  bring_within_reach(index);
  copy_file(index, index_copy);
  Checkout restored{checkout.folder, index_copy};
  restored.run({"-c", "index.sparse=false", "-c", "core.splitIndex=false", "update-index", "--no-skip-worktree", "-z",
                "--stdin"},
               as_entries(paths));
  return restored;
}

void copy_from_index(const Checkout& checkout, const std::string& mirror, Names paths, bool is_sparse) {
  if (paths.empty()) return;
  // `git add -N` only announces a file.
  const std::string announced = checkout.run({"diff-files", "--name-only", "--diff-filter=A", "-z"});
  for (const std::string_view path : entries_in(announced)) std::erase(paths, path);
  const std::string index_copy = join_path(mirror, ".bakewell-index");
  const Checkout source = is_sparse ? with_paths_restored(checkout, index_copy, paths) : checkout;
  // With Git LFS off, so that a commit never waits for the network.
  source.run({"-c", "filter.lfs.process=", "-c", "filter.lfs.smudge=", "-c", "filter.lfs.required=false",
              "checkout-index", "--prefix=" + mirror + "/", "-z", "--stdin"},
             as_entries(paths));
  remove_file(index_copy);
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
  bool is_outside_sparse_checkout() const { return line.starts_with('S') || line.starts_with('s'); }
  bool is_link() const { return is_in_index() && line.substr(2).starts_with("120000"); }
  bool is_submodule() const { return is_in_index() && line.substr(2).starts_with("160000"); }
  std::string object() const { return split(line.substr(0, line.find('\t')), ' ').at(2); }
  std::string_view path() const { return line.substr(is_in_index() ? line.find('\t') + 1 : 2); }
};

/// Where the work tree differs from the index.
struct Differences {
  std::set<std::string_view> files;  ///< Of the index.
  /// All that hold any difference, a file that the index lacks included. In folded case: were `Art` linked and `art`
  /// not, Windows would put the files of the second through the link, in place of the user's own.
  std::set<std::string> folders;

  void add(std::string_view path, bool is_in_index) {
    if (is_in_index) files.insert(path);
    for (size_t slash = path.find('/'); slash != std::string_view::npos && slash + 1 < path.size();
         slash = path.find('/', slash + 1))
      folders.insert(folded_case(path.substr(0, slash)));
  }

  /// The highest folder above a path that holds no difference, or else the path.
  std::string_view highest_unchanged(std::string_view path) const {
    size_t slash = path.find('/');
    while (slash != std::string_view::npos && folders.contains(folded_case(path.substr(0, slash))))
      slash = path.find('/', slash + 1);
    return path.substr(0, slash);
  }
};

/// The paths of the index whose content a partial clone has not fetched.
std::vector<std::string_view> unfetched_among(const Checkout& checkout, const std::vector<std::string_view>& lines) {
  const Names missing =
      split(checkout.run({"rev-list", "--objects", "--indexed-objects", "--missing=print", "--quiet"}), '\n');
  const std::set<std::string> marked_objects(missing.begin(), missing.end());
  std::vector<std::string_view> paths;
  for (const std::string_view line : lines) {
    const Listed entry{line};
    if (entry.is_outside_sparse_checkout() && marked_objects.contains("?" + entry.object()))
      paths.push_back(entry.path());
  }
  return paths;
}

Mirror mirror_checkout(const Checkout& checkout, const std::string& mirror);

/// As the commit that the outer index records, whatever is checked out or staged in it.
Mirror mirror_submodule(const std::string& folder, const std::string& commit, const std::string& mirror) {
  const Checkout submodule{folder, join_path(folder_of(mirror), "." + file_name_of(mirror) + ".index")};
  if (!is_taken(folder + "/.git") ||
      submodule.line({"rev-list", "--ignore-missing", "--max-count=1", commit}).empty()) {
    remove_tree(mirror);
    link_file(".absent-submodule", mirror);
    return {.absent_submodules = {folder}};
  }
  // Its own index knows which files are untouched, so that those need not be copied. Hidden, no pattern matches it.
  const std::string own_index = submodule.line({"rev-parse", "--absolute-git-dir"}) + "/index";
  bring_within_reach(own_index);
  if (stamp_of(own_index)) copy_file(own_index, submodule.index_file);
  submodule.run({"read-tree", "--reset", "-i", commit});
  return mirror_checkout(submodule, mirror);
}

Mirror mirror_checkout(const Checkout& checkout, const std::string& mirror) {
  const auto ask = [&](const Names& arguments) {
    return std::async(std::launch::async, [&checkout, arguments] { return checkout.run(arguments); });
  };
  auto asked_changes = ask({"diff", "--cached", "--name-status", "--no-renames", "-z"});
  auto asked_listing = ask({"ls-files", "-v", "--stage", "--others", "--directory", "-z"});
  // Touched files count as modified here, which costs only a copy.
  const std::string modified = checkout.run({"diff-files", "--name-only", "--ignore-submodules", "-z"});
  const std::string changes = asked_changes.get();
  const std::string listing = asked_listing.get();

  Differences differences;
  bool is_sparse = false;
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
    if (!entry.is_in_index()) result.untracked.push_back(join_path(mirror, entry.path()));
    if (entry.is_link()) result.staged_is_all = false;
    if (entry.is_outside_sparse_checkout()) is_sparse = true;
  }

  remove_tree(mirror);
  make_folders(mirror);
  std::string_view linked;
  for (const std::string_view line : lines) {
    const std::string_view path = Listed{line}.path();
    if (!Listed{line}.is_in_index() || (!linked.empty() && is_within(path, linked)) || differences.files.contains(path))
      continue;
    linked = differences.highest_unchanged(path);
    // It is there already if the drive ignores letter case, and the index spells it in two ways.
    if (const std::string link = join_path(mirror, linked); !is_taken(link))
      link_file(join_path(checkout.folder, linked), link);
  }
  for (const std::string_view path : is_sparse ? unfetched_among(checkout, lines) : std::vector<std::string_view>{}) {
    differences.files.erase(path);
    write_file(result.unfetched.emplace_back(join_path(mirror, path)), "version https://git-lfs.github.com/spec/v1\n");
  }
  copy_from_index(checkout, mirror, Names(differences.files.begin(), differences.files.end()), is_sparse);
  for (const std::string_view line : lines) {
    const Listed entry{line};
    if (!entry.is_submodule()) continue;
    const Mirror inner =
        mirror_submodule(join_path(checkout.folder, entry.path()), entry.object(), join_path(mirror, entry.path()));
    append(result.absent_submodules, inner.absent_submodules);
    append(result.unfetched, inner.unfetched);
  }
  return result;
}

}  // namespace

Mirror mirror_commit(const std::string& repository, const std::string& commit, const std::string& mirror) {
  return mirror_submodule(repository, commit, mirror);
}

Mirror mirror_index(const std::string& repository, const std::string& mirror) {
  return mirror_checkout({repository}, mirror);
}

}  // namespace bakewell
