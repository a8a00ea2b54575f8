#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include "core/hash.h"
#include "os/files.h"

namespace bakewell {

class SharedCache;

/// A blob that a step needs is lost or damaged. Another attempt, which checks for blobs beforehand, recomputes it.
struct BlobLost : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The large results of steps: files named after the hash of their content. What it lacks, it takes from
/// the shared cache. Safe on any thread.
class BlobStore {
 public:
  /// `scratch` is this process's own, on the same disk. `shared` may be null.
  BlobStore(std::string folder, std::string scratch, SharedCache* shared);

  Hash put(std::string_view bytes) const;
  /// As `put`, but trusts a blob that is there already.
  Hash keep(std::string_view bytes) const;
  /// Nothing unless it is whole and on this machine.
  std::optional<std::string> find_local(const Hash& hash) const;
  /// Nothing unless it is whole. A download is kept for next time if `keeping`.
  std::optional<std::string> find(const Hash& hash, bool keeping = true) const;
  /// As `find`, but throws BlobLost.
  std::string get(const Hash& hash, bool keeping = true) const;

  /// A value that was stored with `to_bytes`.
  template <class T>
  T load(const Hash& hash) const {
    return from_bytes<T>(get(hash));
  }

  int64_t written_bytes() const { return written_bytes_; }

 private:
  std::string path_of(const Hash& hash) const;
  void write(const Hash& hash, std::string_view bytes) const;

  /// Whether this process has written it, and the file has not changed since.
  bool is_as_written(const Hash& hash) const;

  std::string folder_;
  std::string scratch_;
  SharedCache* shared_;
  mutable std::atomic<int64_t> written_bytes_ = 0;
  mutable std::mutex mutex_;
  mutable std::map<Hash, FileStamp> written_;  ///< Only the large ones.
};

}  // namespace bakewell
