#pragma once

#include <set>
#include <utility>
#include <vector>

#include "assets/build.h"
#include "assets/reference_graph.h"

namespace bakewell {

/// Answers questions about a game's references, once a run is over.
class References {
 public:
  explicit References(const Build& build);

  /// All that refer to any of those, directly or through others.
  std::set<AssetId> users_of(const std::set<AssetId>& assets) const;

  /// Each reference of those assets and of all that they refer to in turn, as its user and its target.
  std::vector<std::pair<const ReferenceNode*, const ReferenceNode*>> edges_under(
      const std::function<bool(const AssetId&)>& is_asked) const;

  struct Unused {
    std::vector<const ReferenceNode*> nodes;
    size_t doubtful_count = 0;  ///< Of those that nothing is known to use, and that a file which was not read may.
    Names unread_files;         ///< That are in use.
  };
  /// What no root leads to.
  Unused unused() const;

  const ReferenceGraph& graph() const { return graph_; }

 private:
  void add_files_of_models(const Build& build);
  /// Marks all that `next` leads to from those that are marked. It is a depth-first search.
  static void spread(std::vector<bool>& marked, const std::function<std::vector<int>(int)>& next);
  std::vector<int> targets_of(int node) const;

  ReferenceGraph graph_;
  std::set<int> unread_models_;  ///< They may use any image.
};

}  // namespace bakewell
