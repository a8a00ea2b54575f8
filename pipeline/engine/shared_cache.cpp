#include "engine/shared_cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <mutex>

#include "os/clock.h"
#include "os/files.h"

namespace bakewell {
namespace {

constexpr size_t records_kept_per_key = 8;

Hash identity_key() { return hash_bytes("The identity of a Bakewell cache, version 1"); }

}  // namespace

SharedCache::SharedCache(std::unique_ptr<CacheStore> store, std::string name, bool read_only, Warn warn,
                         bool is_for_shard)
    : store_(std::move(store)),
      name_(std::move(name)),
      warn_(std::move(warn)),
      writing_(!read_only),
      retry_policy_(is_for_shard) {}

void SharedCache::give_up(const std::string& cause, bool reading_too) {
  writing_ = false;
  if (reading_too) reading_ = false;
  if (failed_.exchange(true)) return;
  warn_(reading_too
            ? fmt::format("the shared cache {} cannot be used ({}), so this run goes on without it", name_, cause)
            : fmt::format("the shared cache {} takes no uploads ({}), so this run only reads from it", name_, cause));
}

void SharedCache::attempt(const std::function<size_t()>& request, bool is_read) {
  const double since_s = seconds_since(0);
  for (int attempt = 0; is_read ? reading_ : writing_; ++attempt) {
    try {
      const double start_s = seconds_since(0);
      const size_t bytes = request();
      if (!retry_policy_.is_worth_going_on(start_s, seconds_since(0), bytes)) give_up("it is too slow", true);
      return;
    } catch (const StoreFailure& failure) {
      const auto pause_s = retry_policy_.pause_after(failure, attempt, since_s, seconds_since(0));
      if (!pause_s) return give_up(failure.what(), is_read);
      sleep_for(*pause_s);
    }
  }
}

std::optional<std::string> SharedCache::get(const std::string& name) {
  std::optional<std::string> bytes;
  const auto request = [&] {
    bytes = store_->get(name);
    return bytes ? bytes->size() : 0;
  };
  attempt(request, true);
  return bytes;
}

void SharedCache::put(const std::string& name, std::string_view bytes) {
  const auto request = [&] {
    store_->put(name, bytes);
    return bytes.size();
  };
  attempt(request, false);
}

std::optional<std::string> SharedCache::fetch(const Hash& hash) {
  auto bytes = get("cas/" + hash.hex());
  if (bytes && hash_bytes(*bytes) != hash) bytes.reset();
  return bytes;
}

void SharedCache::upload(const Hash& hash, std::string_view bytes) { put("cas/" + hash.hex(), bytes); }

std::vector<ListedBlob> SharedCache::records(const Hash& key) {
  try {
    std::vector<ListedBlob> listed = read_action_result(get("ac/" + key.hex()).value_or(""));
    listed.resize(std::min(listed.size(), records_kept_per_key));
    return listed;
  } catch (const FormatError&) {
    return {};
  }
}

void SharedCache::add_record(const Hash& key, const Hash& id, std::string_view record) {
  if (!writing_) return;
  const ListedBlob added{id.hex(), hash_bytes(record), record.size()};
  upload(added.hash, record);
  // Two machines that do this at once can lose one of the records, which costs a miss.
  std::vector<ListedBlob> listed = records(key);
  std::erase_if(listed, [&](const ListedBlob& blob) { return blob.path == added.path; });
  listed.insert(listed.begin(), added);
  listed.resize(std::min(listed.size(), records_kept_per_key));
  put("ac/" + key.hex(), write_action_result(listed));
}

std::string SharedCache::identity_entry() { return "ac/" + identity_key().hex(); }

Hash SharedCache::identity() {
  std::call_once(identified_, [&] {
    if (!writing_) return;
    const std::vector<ListedBlob> listed = records(identity_key());
    const std::string token = unique_token();
    if (listed.empty()) add_record(identity_key(), identity_key(), token);
    identity_ = listed.empty() ? hash_bytes(token) : listed.front().hash;
  });
  return writing_ ? identity_ : Hash{};
}

}  // namespace bakewell
