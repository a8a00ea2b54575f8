#include "engine/file_hashes.h"

#include <algorithm>

#include "core/groups.h"
#include "core/line_endings.h"
#include "os/confinement.h"
#include "os/open_file.h"

namespace bakewell {
namespace {

/// Spares most binary files from being read whole. Throws FormatError if it cannot be read.
bool starts_as_text(const std::string& path) {
  constexpr int64_t telling_bytes = 8000;
  std::string start(std::min<int64_t>(stamp_of(path).value_or(FileStamp{}).size, telling_bytes), '\0');
  OpenFile(path).read(0, start.data(), start.size());
  return is_text(start);
}

}  // namespace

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

bool FileHashes::holds(const std::string& path, const Hash& hash) {
  return of(path) == hash || contains(hashes_on_checkouts(path), hash);
}

std::vector<Hash> FileHashes::hashes_on_checkouts(const std::string& path) {
  const Hash own = of(path);
  if (own == Hash{} || own == unreadable()) return {own};
  const std::lock_guard lock(checkouts_mutex_);
  if (const auto known = on_checkouts_.find(own); known != on_checkouts_.end()) return known->second;
  try {
    if (!starts_as_text(join_path(root_, path))) return on_checkouts_[own] = {own};
    const auto content = read(path, most_source_bytes);
    if (!content) return {own};
    const std::vector<Hash> hashes = hashes_with_each_line_ending(content->bytes);
    return on_checkouts_[content->hash] = hashes.empty() ? std::vector{content->hash} : hashes;
  } catch (const FormatError&) {
    return {own};
  }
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
