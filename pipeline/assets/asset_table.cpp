#include "assets/asset_table.h"

#include <utility>

namespace bakewell {
namespace {

struct AssetRecord {
  Inputs inputs;
  std::optional<Product> product;
  bool has_outputs = true;
  bool serves_others = false;
  bool has_unknown_sources = false;
  std::string alias;
  Location feature;
};

struct ListedRecord {
  Inputs inputs;
  bool has_product = false;
  bool has_outputs = true;
  bool has_unknown_sources = false;
  std::string alias;
};

constexpr Index<AssetRecord> assets_index{"assets"};
constexpr Index<ListedRecord> list_index{"list of assets"};

}  // namespace

const Asset& AssetTable::keep_in_memory(Asset asset) {
  if (asset.product) asset.product->asset = asset.subject.asset;
  const std::lock_guard lock(mutex_);
  Asset& entry = made_[asset.subject.asset];
  return entry = std::move(asset);
}

void AssetTable::put(const Asset& asset) {
  graph_.put(list_index, "",
             {asset, asset.product.has_value(), asset.has_outputs, asset.has_unknown_sources, asset.alias});
  // Otherwise every asset is in memory.
  if (graph_.is_kept())
    graph_.put(assets_index, asset.subject.asset.text(),
               {asset, asset.product, asset.has_outputs, asset.serves_others, asset.has_unknown_sources, asset.alias,
                asset.feature});
}

const Asset* AssetTable::find_in_memory(const AssetId& id) const {
  const std::lock_guard lock(mutex_);
  const auto found = made_.find(id);
  return found == made_.end() ? nullptr : &found->second;
}

const Asset* AssetTable::find(const AssetId& id) const {
  if (!graph_.is_kept()) return find_in_memory(id);
  if (!graph_.has(assets_index, id.text())) return nullptr;
  if (const Asset* made = find_in_memory(id)) return made;
  std::unique_lock lock(mutex_);
  if (const auto found = recalled_.find(id); found != recalled_.end()) return &found->second;
  lock.unlock();
  AssetRecord record = graph_.first(assets_index, id.text()).value();
  Asset asset{std::move(record.inputs),   std::move(record.product), record.has_outputs,       record.serves_others,
              record.has_unknown_sources, std::move(record.alias),   std::move(record.feature)};
  lock.lock();
  return &recalled_.try_emplace(id, std::move(asset)).first->second;
}

const AssetList& AssetTable::list() const {
  const size_t revision = graph_.revision_of(list_index);
  const std::lock_guard lock(mutex_);
  if (std::exchange(listed_revision_, revision) == revision) return list_;
  list_.clear();
  for (ListedRecord& record : graph_.entries(list_index)) {
    AssetId id = record.inputs.subject.asset;
    list_.try_emplace(std::move(id), ListedAsset{std::move(record.inputs), record.has_product, record.has_outputs,
                                                 record.has_unknown_sources, std::move(record.alias)});
  }
  return list_;
}

}  // namespace bakewell
