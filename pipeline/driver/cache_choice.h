#pragma once

#include <memory>
#include <string>

#include "engine/shared_cache.h"

namespace bakewell {

/// What the command line and the environment say of the shared cache.
struct CacheChoice {
  std::string location;  ///< Overrides the project's. `none` turns the cache off.
  bool read_only = false;

  /// Whether the project's own cache is passed over, as it lies outside a checkout that the process keeps to.
  bool refuses(const std::string& root, const std::string& declared) const;
  /// A whole path or a URL, or empty for no cache. `declared` is the project's own.
  std::string resolve(const std::string& root, const std::string& declared) const;
  /// Null for no cache. It warns on standard error.
  std::unique_ptr<SharedCache> open(const std::string& root, const std::string& declared,
                                    bool is_for_shard = false) const;
};

}  // namespace bakewell
