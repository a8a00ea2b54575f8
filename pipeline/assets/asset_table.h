#pragma once

#include <map>
#include <mutex>

#include "assets/asset.h"

namespace bakewell {

using AssetList = std::map<AssetId, ListedAsset>;

/// A project's assets: those that this run has made, with their facts, and the rest as the graph has them. It records
/// what each unit asks of it. Safe on any thread.
class AssetTable {
 public:
  explicit AssetTable(Graph& graph) : graph_(graph) {}

  /// Replaces any that this run has made under the same id.
  const Asset& keep_in_memory(Asset asset);
  /// Puts it in the graph, as an asset of the unit that is running.
  void put(const Asset& asset);

  /// Null unless this run has made it.
  const Asset* find_in_memory(const AssetId& id) const;
  /// Null if no batch that is over has made it.
  const Asset* find(const AssetId& id) const;
  /// As of the last batch. The reference holds until a later one changes the list.
  const AssetList& list() const;

 private:
  Graph& graph_;
  mutable std::mutex mutex_;
  std::map<AssetId, Asset> made_;
  mutable std::map<AssetId, Asset> recalled_;
  mutable AssetList list_;
  mutable std::optional<size_t> listed_revision_;
};

}  // namespace bakewell
