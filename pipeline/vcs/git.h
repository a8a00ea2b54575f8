#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/text.h"

namespace bakewell {

/// The work tree that a folder is in.
std::optional<std::string> find_repository(const std::string& folder);

/// Runs git in a folder of a work tree, and gives its output. Throws MachineError if it fails.
std::string git(const std::string& folder, Names arguments);

/// Or else the commit that is checked out. Empty outside a repository, or where git cannot be run.
std::string current_branch(const std::string& folder);
/// The files and whole folders below a folder that git ignores and does not track, from that folder. None outside a
/// repository, or where git cannot be run.
Names ignored_by_git(const std::string& folder);

/// Those that it would ignore, if it did not track them.
Names added_to_git_by_force(const std::string& folder);

/// The lines that files like those have lost since a commit, in git's index or else on disk. Each file that has
/// changed is there, by its path from the folder. None outside a repository, or before its first commit.
std::map<std::string, Names> lines_removed_since_commit(const std::string& folder, const std::string& commit,
                                                        const Names& patterns, bool in_index);

/// The same for whole files. They are sorted.
Names files_deleted_since_commit(const std::string& folder, const std::string& commit, bool in_index);

/// Those like that in the whole work tree that are not in git's index and are not ignored, by their paths from the
/// folder.
Names untracked_files(const std::string& folder, const std::string& pattern);

/// Whether git tracks anything at a path from that folder.
bool is_tracked_by_git(const std::string& folder, const std::string& path);

}  // namespace bakewell
