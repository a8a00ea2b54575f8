#include "engine/kept_values.h"

#include <mutex>

#include "engine/graph.h"
#include "engine/state.h"

namespace bakewell {
namespace {

std::string key_of_kept_value(const Hash& hash) { return "value " + hash.hex(); }

}  // namespace

const void* KeptValues::find(const Key& key) const {
  const std::shared_lock lock(mutex_);
  const auto found = values_.find(key);
  return found == values_.end() ? nullptr : found->second.get();
}

const void* KeptValues::add(const Key& key, std::shared_ptr<const void> value) {
  const std::lock_guard lock(mutex_);
  std::shared_ptr<const void>& kept = values_[key];
  if (!kept) kept = std::move(value);
  return kept.get();
}

void KeptValues::store(const Hash& hash, std::string bytes) {
  const std::string key = key_of_kept_value(hash);
  // Most units that run again give what they gave before, and to read it is quicker than to write it.
  if (graph_.is_kept() && !state_.get(key)) state_.set(key, std::move(bytes));
}

std::string KeptValues::load(const Hash& hash) {
  auto bytes = state_.get(key_of_kept_value(hash));
  if (!bytes) throw GraphDamaged("a value that an entry refers to is lost");
  return std::move(*bytes);
}

}  // namespace bakewell
