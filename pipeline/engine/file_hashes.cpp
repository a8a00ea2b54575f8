#include "engine/file_hashes.h"
#include "os/confinement.h"

namespace bakewell {

Hash FileHashes::of(const std::string& path) {
  const auto stamp = stamp_of(join_path(root_, path));
  if (!stamp) return is_out_of_reach(join_path(root_, path)) ? unreadable() : Hash{};
  if (const auto bytes = state_.get("file " + path)) {
    const auto [known_stamp, hash] = from_bytes<std::pair<FileStamp, Hash>>(*bytes);
    if (known_stamp == *stamp) return hash;
  }
  try {
    const auto content = read(path, most_source_bytes);
    return content ? content->hash : Hash{};
  } catch (const FormatError&) {
    return unreadable();
  }
}

Hash FileHashes::of_source(const std::string& path) {
  const Hash hash = of(path);
  return hash != Hash{} && is_misspelt(path) ? Hash{} : hash;
}

std::optional<FileHashes::Content> FileHashes::read(const std::string& path, int64_t most_bytes) {
  const std::string full_path = join_path(root_, path);
  const auto stamp = stamp_of(full_path);
  const bool settled = stamp && stamp->has_settled();
  auto bytes = read_file(full_path, most_bytes);
  if (!bytes) return std::nullopt;
  const Hash hash = hash_bytes(*bytes);
  if (settled && stamp_of(full_path) == stamp) wrote(path, *stamp, hash);
  return Content{std::move(*bytes), hash};
}

void FileHashes::wrote(const std::string& path, const FileStamp& stamp, const Hash& hash) {
  state_.set("file " + path, to_bytes(stamp, hash));
}

}  // namespace bakewell
