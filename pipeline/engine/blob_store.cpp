#include "engine/blob_store.h"

#include <zstd.h>

#include "core/files.h"

namespace bakewell {

BlobStore::BlobStore(std::string folder) : folder_(std::move(folder)) { remove_tree(folder_ + "/partial"); }

std::string BlobStore::path_of(const Hash& hash) const {
  const std::string name = hash.hex();
  return folder_ + "/" + name.substr(0, 2) + "/" + name;
}

bool BlobStore::has(const Hash& hash) const { return stamp_of(path_of(hash)).has_value(); }

Hash BlobStore::put(std::string_view bytes) const {
  const Hash hash = hash_bytes(bytes);
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  const size_t size = ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1);
  if (ZSTD_isError(size) != 0) throw MachineError(std::string("cannot compress: ") + ZSTD_getErrorName(size));
  // Written even if it is there already, which mends a damaged one.
  write_file(path_of(hash), {packed.data(), size}, folder_ + "/partial");
  return hash;
}

std::string BlobStore::get(const Hash& hash) const {
  constexpr uint64_t most_bytes = uint64_t{4} << 30U;
  const std::string packed = read_file(path_of(hash)).value_or("");
  const uint64_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size <= most_bytes) {
    std::string bytes(size, '\0');
    if (ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) == size && hash_bytes(bytes) == hash)
      return bytes;
  }
  remove_file(path_of(hash));
  throw CacheDamaged("the local cache entry " + hash.hex() + " is damaged");
}

}  // namespace bakewell
