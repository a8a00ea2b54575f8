#pragma once

#include <map>
#include <string>
#include "assets/build.h"
#include "os/real_files.h"

namespace bakewell {

/// The real files that a project is made from, whatever links or letter case their paths go through. No command may
/// write over one, remove one or call one an orphan.
class FilesInUse {
 public:
  /// All that can be known from the manifests.
  explicit FilesInUse(const Project& project);
  /// And all that a run found besides, such as textures. Its tasks must be over.
  explicit FilesInUse(const Build& build);

  /// The assets that are made from the file at a whole path. An empty id stands for the project itself.
  AssetIds readers_of(const std::string& path) const;

 private:
  void add_declared(const Project& project, const Build* build);
  void add(const std::string& root, const Inputs& asset);

  std::multimap<FileId, AssetId> readers_;
  const Graph* graph_ = nullptr;  ///< Where it has them all.
};

/// The unit that has made an asset calls this, where the graph is kept.
void put_files_in_use(Build& build, const Inputs& asset);
/// Runs the stale units that do the same for the files that are no asset's.
void update_own_files_in_use(Build& build);

/// The files that one of an asset's `source_patterns` stands for.
Names files_of_pattern(const std::string& root, const std::string& pattern);

/// Of the files that shape a check's answers: its `inputs`, and any word of `run` that is a file.
Names input_patterns(const ProjectSettings& project, const StudioCheck& check);

}  // namespace bakewell
