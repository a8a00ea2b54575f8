#include "engine/blob_store.h"

#include <limits>
#include <memory>

#include "engine/shared_cache.h"
#include "os/files.h"

namespace bakewell {
namespace {

// A smaller blob is as quick to hash again.
constexpr size_t least_bytes_worth_a_stamp = 16'384;

bool holds(const std::string& path, std::string_view bytes) {
  try {
    return stamp_of(path) && read_file(path, static_cast<int64_t>(bytes.size())) == bytes;
  } catch (const FormatError&) {
    return false;
  }
}

}  // namespace

BlobStore::BlobStore(std::string folder, std::string scratch, SharedCache* shared)
    : folder_(std::move(folder)), scratch_(std::move(scratch)), shared_(shared) {
  // The children of a killed build may still be writing there, in which case a later run gets it.
  try_to_remove_tree(scratch_);
}

std::string BlobStore::path_of(const Hash& hash) const {
  const std::string name = hash.hex();
  return folder_ + "/" + name.substr(0, 2) + "/" + name;
}

void BlobStore::write(const Hash& hash, std::string_view bytes) const {
  // Not compressed: that took a tenth of a build's time to save a third of the space.
  const FileStamp stamp = write_file(path_of(hash), bytes, scratch_);
  written_bytes_ += static_cast<int64_t>(bytes.size());
  if (bytes.size() < least_bytes_worth_a_stamp) return;
  const std::lock_guard lock(mutex_);
  written_[hash] = stamp;
}

bool BlobStore::is_as_written(const Hash& hash) const {
  std::unique_lock lock(mutex_);
  const auto found = written_.find(hash);
  if (found == written_.end()) return false;
  const FileStamp stamp = found->second;
  lock.unlock();
  return stamp_of(path_of(hash)) == stamp;
}

Hash BlobStore::put(std::string_view bytes) const {
  const Hash hash = hash_bytes(bytes);
  // A damaged one is mended.
  if (!holds(path_of(hash), bytes)) write(hash, bytes);
  return hash;
}

Hash BlobStore::keep(std::string_view bytes) const {
  const Hash hash = hash_bytes(bytes);
  if (!stamp_of(path_of(hash))) write(hash, bytes);
  return hash;
}

std::optional<std::string> BlobStore::find_local(const Hash& hash) const {
  try {
    auto bytes = read_file(path_of(hash), std::numeric_limits<int64_t>::max());
    if (!bytes || is_as_written(hash) || hash_bytes(*bytes) == hash) return bytes;
  } catch (const FormatError&) {
    // One that cannot be read is as good as damaged.
  }
  remove_file(path_of(hash));
  return std::nullopt;
}

std::optional<std::string> BlobStore::find(const Hash& hash, bool keeping) const {
  auto bytes = find_local(hash);
  if (bytes || shared_ == nullptr) return bytes;
  bytes = shared_->fetch(hash);
  if (bytes && keeping) write(hash, *bytes);
  return bytes;
}

std::string BlobStore::get(const Hash& hash, bool keeping) const {
  auto bytes = find(hash, keeping);
  if (!bytes) throw BlobLost("the cache entry " + hash.hex() + " is lost or damaged");
  return std::move(*bytes);
}

}  // namespace bakewell
