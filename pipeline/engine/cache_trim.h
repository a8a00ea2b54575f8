#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include "core/hash.h"

namespace bakewell {

struct CacheSize {
  size_t files = 0;
  int64_t bytes = 0;
  int64_t removed_bytes = 0;
};

/// Measures a folder of blobs, local or shared, after removing the least recently used until the rest fit
/// `most_bytes`. It neither counts nor removes a file that Bakewell would not have named so, and it spares the
/// blobs `in_use`, which are sorted.
CacheSize trim_cache(const std::string& folder, std::optional<int64_t> most_bytes,
                     const std::vector<Hash>& in_use = {});

}  // namespace bakewell
