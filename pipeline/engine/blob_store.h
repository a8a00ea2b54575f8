#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "core/hash.h"

namespace bakewell {

/// A blob was missing or did not match its hash. It has been removed, so another attempt recomputes it.
struct CacheDamaged : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The large results of steps: compressed files named after the hash of their content. Safe on any thread.
class BlobStore {
 public:
  explicit BlobStore(std::string folder);

  Hash put(std::string_view bytes) const;
  /// As `put`, but trusts a blob that is there already.
  Hash keep(std::string_view bytes) const { return has(hash_bytes(bytes)) ? hash_bytes(bytes) : put(bytes); }
  bool has(const Hash& hash) const;
  std::string get(const Hash& hash) const;

 private:
  std::string path_of(const Hash& hash) const;

  std::string folder_;
};

}  // namespace bakewell
