#pragma once

#include <functional>
#include <optional>
#include <string>
#include "core/text.h"

namespace bakewell {

using EnterFolder = std::function<bool(const std::string& folder)>;

/// Sorted paths, from the root that was given.
struct Listing {
  Names files;   ///< With the other broken links.
  Names unseen;  ///< Folders that could not be listed, and broken links that `enter` accepts.
};

/// All below `folder`, but for hidden entries and the folders that `enter` declines.
Listing list_tree(const std::string& root, const std::string& folder, const EnterFolder& enter);

// What could not be seen is among the results of these two. So it is never taken for nothing, and reading it gives
// the cause.

Names list_files(const std::string& root, const std::string& folder, const EnterFolder& enter);
Names glob_files(const std::string& root, const std::string& pattern);

/// Does what a shell on Linux does with such words as `art\*.fbx`, but in any letter case. A word stays as it is if it
/// matches no file, or has no ending, as a pattern of assets has none.
Names with_file_patterns_expanded(const std::string& folder, const Names& words);

/// The sorted names of all that a folder holds, or none if there is no folder. Nothing if it cannot be listed.
std::optional<Names> try_entries_of(const std::string& folder);
/// The same, but it throws MachineError.
Names entries_of(const std::string& folder);

/// The path as the disk spells it, if one matches but for letter case.
std::optional<std::string> real_spelling(const std::string& root, const std::string& path);

}  // namespace bakewell
