#include "engine/file_hashes.h"

#include "core/files.h"

namespace bakewell {
namespace {

// File systems keep coarse times, as coarse as 2 s. A file this new could be saved again with the same stamp.
constexpr int64_t settling_ns = 2'100'000'000;

}  // namespace

Hash FileHashes::of(const std::string& path) {
  const std::string full_path = join_path(root_, path);
  const int64_t now_ns = wall_clock_ns();
  const auto stamp = stamp_of(full_path);
  if (!stamp) return {};
  const std::string key = "file " + path;
  if (const auto bytes = state_.get(key)) {
    const auto [known_stamp, hash] = from_bytes<std::pair<FileStamp, Hash>>(*bytes);
    if (known_stamp == *stamp) return hash;
  }
  try {
    const auto content = read_file(full_path);
    if (!content) return {};
    const Hash hash = hash_bytes(*content);
    if (now_ns - stamp->changed_ns > settling_ns && stamp_of(full_path) == stamp)
      state_.set(key, to_bytes(*stamp, hash));
    return hash;
  } catch (const FormatError&) {
    return {};
  }
}

}  // namespace bakewell
