#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/finding.h"
#include "core/hash.h"
#include "core/text.h"
#include "core/type_map.h"
#include "manifest/baseline_file.h"
#include "manifest/ignore_list.h"
#include "manifest/rules.h"

namespace bakewell {

inline constexpr const char* project_file = "pipeline.yaml";
inline constexpr const char* state_folder = ".bakewell";

/// One entry of a manifest. Its spec goes into cache keys and receipts, so that holds no file or line: moving an entry
/// about then rebuilds nothing.
template <class Spec>
struct Declared {
  Subject subject;
  std::string name;
  Spec spec;
};

/// Files that one wildcard would give the same id, in some letter case.
struct NamesakeFiles {
  Location where;
  Names paths;
  AssetIds bare_ids;  ///< That each would have by itself.
};

/// A file under a wildcard whose id could not be a file's name on every system, and which is therefore no asset.
struct MisnamedFile {
  AssetId id;
  AssetId bare_id;  ///< Without the ending that a namesake gives it.
  std::string path;
  std::string fault;
  std::string twin;
};

/// How git's index differs from the last commit and from the disk. It only spares the hook from asking git again.
struct IndexChanges {
  Names committed;  ///< The files that are added, changed or deleted.
  Names untracked;  ///< Files, and whole folders.
};

/// What pipeline.yaml and the rules files say of the whole project. Paths are from `root`.
struct ProjectSettings {
  std::string root;
  std::string checkout;              ///< Where the user has it: `root`, unless that is a mirror of git's index.
  std::string state;                 ///< The whole path of the folder for local state.
  std::string base_commit = "HEAD";  ///< What a file has been lost from. Empty for none.
  std::optional<IndexChanges> index_changes;  ///< Only for the hook.
  std::string output = "out";
  std::string cache;  ///< A shared one: a URL, or a folder from `root`.
  int64_t local_cache_bytes = int64_t{8} << 30U;
  std::optional<Names> content;
  IgnoreList ignore;
  Names rules_files;
  bool names_rules_files = false;  ///< Otherwise they are looked for in the usual folder.
  Rules rules;
  Hash fingerprint;  ///< Of the files that all this was read from.

  bool is_of_index() const { return root != checkout; }
};

/// With everything that its manifests declare.
struct Project : ProjectSettings {
  Names excluded_files;   ///< Those that some wildcard leaves out, by its `exclude` or as misnamed.
  Names claimed_folders;  ///< All that these hold is some kind's, so they need not be searched for strays.
  /// The id that a wildcard would have given a file, and that of the entry which declares it by name.
  std::vector<std::pair<AssetId, AssetId>> renamed_assets;
  std::vector<NamesakeFiles> namesakes;
  std::vector<MisnamedFile> misnamed_files;
  Names manifest_files;
  Names blank_files;  ///< The manifests and rules files that hold only comments.
  BaselineEntries baseline;
  TypeMap contents;  ///< What each kind has read from the manifests.

  /// Sorted by name, once the project is loaded.
  template <class Spec>
  const std::vector<Declared<Spec>>& declared() const {
    return contents.get<std::vector<Declared<Spec>>>();
  }

  template <class Spec>
  std::vector<Declared<Spec>>& edit_declared() {
    return contents.edit<std::vector<Declared<Spec>>>();
  }

  /// Null if there is none of that name.
  template <class Spec>
  const Declared<Spec>* find(const std::string& name) const {
    const auto& list = declared<Spec>();
    const auto found = std::lower_bound(list.begin(), list.end(), name,
                                        [](const auto& item, const auto& key) { return item.name < key; });
    return found == list.end() || found->name != name ? nullptr : &*found;
  }
};

/// Where the hook lays out git's index.
inline std::string staged_tree_folder(const std::string& state) { return state + "/staged"; }

/// The folder at or above a whole path that holds pipeline.yaml.
std::optional<std::string> enclosing_project(const std::string& folder);
/// The same, from a folder as the user typed it. Throws UsageError if there is none.
std::string find_project_root(const std::string& start);

/// A path as the user typed it, as a path from the project's folder.
std::string project_path(const ProjectSettings& project, const std::string& start_folder, const std::string& typed);

}  // namespace bakewell
