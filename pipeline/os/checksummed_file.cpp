#include "os/checksummed_file.h"

#include "os/files.h"

namespace bakewell {
namespace {

std::string seal_of(const Hash& key, std::string_view bytes) { return to_bytes(hash_values(key, hash_bytes(bytes))); }

}  // namespace

void write_checksummed(const std::string& path, const Hash& key, std::string bytes) {
  bytes += seal_of(key, bytes);
  write_file(path, bytes);
}

std::optional<std::string> read_checksummed(const std::string& path, const Hash& key) {
  auto bytes = read_file(path);
  if (!bytes || bytes->size() < sizeof(Hash)) return std::nullopt;
  const std::string seal = bytes->substr(bytes->size() - sizeof(Hash));
  bytes->resize(bytes->size() - sizeof(Hash));
  if (seal != seal_of(key, *bytes)) return std::nullopt;
  return bytes;
}

}  // namespace bakewell
