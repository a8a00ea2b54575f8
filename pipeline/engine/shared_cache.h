#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/action_result.h"
#include "engine/cache_store.h"
#include "engine/retry_policy.h"

namespace bakewell {

/// A cache that other machines use too. Safe on any thread.
///
/// `cas/<hash>` holds a blob, and `ac/<key>` lists the blobs that record a step's latest runs. Whatever fails its hash
/// is absent. A store that goes on failing, or that costs more time than it saves, gets one warning and is then left
/// alone.
class SharedCache {
 public:
  using Warn = std::function<void(const std::string& text)>;

  SharedCache(std::unique_ptr<CacheStore> store, std::string name, bool read_only, Warn warn,
              bool is_for_shard = false);

  std::optional<std::string> fetch(const Hash& hash);
  void upload(const Hash& hash, std::string_view bytes);

  /// The newest first.
  std::vector<ListedBlob> records(const Hash& key);
  /// Uploads a record and lists it under `key`, in place of any with the same `id`. Upload what it names first.
  void add_record(const Hash& key, const Hash& id, std::string_view record);

  /// Tells this cache from any other, and from what it was before it was emptied or trimmed. Zeros unless it takes
  /// uploads.
  Hash identity();
  /// The name of the entry that holds the identity.
  static std::string identity_entry();

  bool takes_uploads() const { return writing_; }
  bool has_failed() const { return failed_; }
  /// A hit saved this much work, which makes up for as much waiting.
  void credit(double saved_s) { retry_policy_.credit(saved_s); }

 private:
  std::optional<std::string> get(const std::string& name);
  void put(const std::string& name, std::string_view bytes);
  /// `request` gives the number of bytes that it moved. It is tried again while that is worth it.
  void attempt(const std::function<size_t()>& request, bool is_read);
  void give_up(const std::string& cause, bool reading_too);

  std::unique_ptr<CacheStore> store_;
  std::string name_;
  Warn warn_;
  std::atomic<bool> reading_ = true;
  std::atomic<bool> writing_;
  std::atomic<bool> failed_ = false;
  RetryPolicy retry_policy_;
  std::once_flag identified_;
  Hash identity_;
};

}  // namespace bakewell
