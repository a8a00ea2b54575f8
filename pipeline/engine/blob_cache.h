#pragma once

#include <list>
#include <memory>
#include <mutex>

#include "engine/blob_store.h"

namespace bakewell {

/// The last few blobs that were used, as values. It bounds memory however large the world is. Safe on any thread.
template <class T>
class BlobCache {
 public:
  BlobCache(const BlobStore& store, size_t capacity) : store_(store), capacity_(capacity) {}

  std::shared_ptr<const T> get(const Hash& hash) {
    if (auto value = find(hash)) return value;
    return keep(hash, store_.load<T>(hash));
  }

  /// For a value that has just been stored under that hash, and will soon be asked for.
  std::shared_ptr<const T> keep(const Hash& hash, T stored) {
    auto value = std::make_shared<const T>(std::move(stored));
    const std::lock_guard lock(mutex_);
    recent_.emplace_front(hash, value);
    if (recent_.size() > capacity_) recent_.pop_back();
    return value;
  }

 private:
  std::shared_ptr<const T> find(const Hash& hash) {
    const std::lock_guard lock(mutex_);
    for (auto entry = recent_.begin(); entry != recent_.end(); ++entry) {
      if (entry->first != hash) continue;
      recent_.splice(recent_.begin(), recent_, entry);
      return entry->second;
    }
    return nullptr;
  }

  const BlobStore& store_;
  size_t capacity_;
  std::mutex mutex_;
  std::list<std::pair<Hash, std::shared_ptr<const T>>> recent_;
};

}  // namespace bakewell
