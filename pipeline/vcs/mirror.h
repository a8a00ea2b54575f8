#pragma once

#include <string>

#include "core/text.h"

namespace bakewell {

/// The paths are whole ones, in the mirror.
struct Mirror {
  Names staged;  ///< The files that are added or changed.
  Names deleted;
  Names untracked;            ///< The files and whole folders on disk that the index lacks, ignored ones too.
  bool staged_is_all = true;  ///< Whether those tell all that has changed.
  /// The files that a partial clone lacks. Each is there as a Git LFS pointer to nothing, which every reader knows for
  /// a file that exists and was not fetched.
  Names unfetched;
  /// Those that were never cloned, or that lack their commit. Each is a broken link, so it is never taken for empty.
  Names absent_submodules;
};

/// Lays out what git's index holds in `mirror`, with submodules as it records them and Git LFS pointers resolved.
/// Files and whole folders that the work tree holds unchanged are linked, and the work tree itself is not touched.
Mirror mirror_index(const std::string& repository, const std::string& mirror);

/// The same for a commit, by its whole hash.
Mirror mirror_commit(const std::string& repository, const std::string& commit, const std::string& mirror);

}  // namespace bakewell
