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

// A request may take this long for nothing. Time beyond that is wasted, unless hits make up for it.
constexpr double fair_request_s = 0.025;
constexpr double fair_bytes_a_second = 1e6;
constexpr double most_wasted_s = 3;

Hash identity_key() { return hash_bytes("The identity of a Bakewell cache, version 1"); }

}  // namespace

SharedCache::SharedCache(std::unique_ptr<CacheStore> store, std::string name, bool read_only, Warn warn)
    : store_(std::move(store)), name_(std::move(name)), warn_(std::move(warn)), writing_(!read_only) {}

void SharedCache::give_up(const std::string& cause, bool reading_too) {
  writing_ = false;
  if (reading_too) reading_ = false;
  if (failed_.exchange(true)) return;
  warn_(reading_too
            ? fmt::format("the shared cache {} cannot be used ({}), so this run goes on without it", name_, cause)
            : fmt::format("the shared cache {} takes no uploads ({}), so this run only reads from it", name_, cause));
}

void SharedCache::credit(double saved_s) {
  const std::lock_guard lock(mutex_);
  if (saved_s > 0) wasted_s_ -= saved_s;
}

void SharedCache::charge(int64_t start_ns, size_t bytes) {
  const double excess_s = seconds_since(start_ns) - fair_request_s - static_cast<double>(bytes) / fair_bytes_a_second;
  const std::lock_guard lock(mutex_);
  // Quick requests pay off an earlier hiccup, but save nothing up.
  wasted_s_ = std::max(wasted_s_ + excess_s, std::min(wasted_s_, 0.0));
  if (wasted_s_ > most_wasted_s) give_up("it is too slow", true);
}

std::optional<std::string> SharedCache::get(const std::string& name) {
  if (!reading_) return std::nullopt;
  try {
    const int64_t start_ns = steady_clock_ns();
    auto bytes = store_->get(name);
    charge(start_ns, bytes ? bytes->size() : 0);
    return bytes;
  } catch (const StoreFailure& failure) {
    give_up(failure.what(), true);
    return std::nullopt;
  }
}

void SharedCache::put(const std::string& name, std::string_view bytes) {
  if (!writing_) return;
  try {
    const int64_t start_ns = steady_clock_ns();
    store_->put(name, bytes);
    charge(start_ns, bytes.size());
  } catch (const StoreFailure& failure) {
    give_up(failure.what(), false);
  }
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
