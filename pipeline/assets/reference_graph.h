#pragma once

#include <string>
#include <vector>

#include "assets/memory_cost.h"
#include "manifest/project.h"

namespace bakewell {

class Build;

/// One file of a game, with the numbers of those that it refers to.
struct ReferenceNode {
  AssetId id;
  std::string file;
  std::vector<int> loads;       ///< With itself.
  std::vector<int> may_load;    ///< Later, or only in the editor.
  std::vector<int> might_name;  ///< In a path that is made at run time.
  bool is_root = false;         ///< It is in use even if nothing refers to it.
  bool is_unread = false;       ///< It may refer to anything.
  bool is_file = true;          ///< Otherwise it is a folder, or is gone.
  Names unseen;                 ///< What it refers to in the engine, or in packages that are not on disk.
  Names missing;                ///< What it must load, and is not there.
};

/// What refers to what among the files of a project's games, whatever their engines.
struct ReferenceGraph {
  std::vector<ReferenceNode> nodes;
  Names unseen_folders;
  int run_time_loads = 0;
};

/// The role of the kind that reads engines' own files.
class ReferenceSource {
 public:
  ReferenceSource() = default;
  ReferenceSource(const ReferenceSource&) = delete;
  ReferenceSource& operator=(const ReferenceSource&) = delete;
  virtual ~ReferenceSource() = default;

  virtual ReferenceGraph references(const Project& project) const = 0;
  /// Nothing if no game has that file. Only in a unit.
  virtual std::optional<MemoryCost> cost_of(Build& build, const std::string& file) const = 0;
};

}  // namespace bakewell
