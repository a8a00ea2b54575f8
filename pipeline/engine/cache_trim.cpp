#include "engine/cache_trim.h"

#include <algorithm>

#include "engine/shared_cache.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/listing.h"

namespace bakewell {
namespace {

// A half-written file this old has lost its writer.
constexpr int64_t abandoned_ns = 24LL * 3600 * 1'000'000'000;

struct CachedFile {
  int64_t used_ns = 0;
  std::string path;
  int64_t bytes = 0;

  friend auto operator<=>(const CachedFile&, const CachedFile&) = default;
};

bool is_cache_folder(const std::string& name) {
  return name == "cas" || name == "ac" ||
         (name.size() == 2 && name.find_first_not_of("0123456789abcdef") == std::string::npos);
}

}  // namespace

CacheSize trim_cache(const std::string& folder, std::optional<int64_t> most_bytes, const std::vector<Hash>& in_use) {
  std::vector<CachedFile> entries;
  CacheSize size;
  for (const std::string& inner : entries_of(folder)) {
    for (const std::string& name : is_cache_folder(inner) ? entries_of(join_path(folder, inner)) : Names{}) {
      const std::string path = join_path(join_path(folder, inner), name);
      const auto stamp = stamp_of(path);
      if (!stamp) continue;
      if (most_bytes && is_partial_file(name) && wall_clock_ns() - stamp->modified_ns > abandoned_ns) remove_file(path);
      const auto hash = Hash::from_hex(name);
      if (!hash) continue;
      if (!std::binary_search(in_use.begin(), in_use.end(), *hash))
        entries.push_back({last_used_ns(path), path, stamp->size});
      ++size.files;
      size.bytes += stamp->size;
    }
  }

  std::sort(entries.begin(), entries.end());
  for (auto entry = entries.begin(); most_bytes && size.bytes > *most_bytes && entry != entries.end(); ++entry) {
    remove_file(entry->path);
    --size.files;
    size.bytes -= entry->bytes;
    size.removed_bytes += entry->bytes;
  }
  // So that machines offer again what they had uploaded.
  if (size.removed_bytes > 0) remove_file(join_path(folder, SharedCache::identity_entry()));
  return size;
}

}  // namespace bakewell
