#include "engine/blob_store.h"
#include <filesystem>
#include <memory>

#include <zstd.h>

#include "core/files.h"
#include "engine/shared_cache.h"

namespace bakewell {
namespace {

// Most of the gain for a fraction of the time: a blob is written far more often than the disk fills.
constexpr int compression_level = -5;

}  // namespace

BlobStore::BlobStore(std::string folder, std::string scratch, SharedCache* shared)
    : folder_(std::move(folder)), scratch_(std::move(scratch)), shared_(shared) {
  // The children of a killed build may still be writing there, in which case a later run gets it.
  std::error_code ignored;
  std::filesystem::remove_all(scratch_, ignored);
}

std::string BlobStore::path_of(const Hash& hash) const {
  const std::string name = hash.hex();
  return folder_ + "/" + name.substr(0, 2) + "/" + name;
}

void BlobStore::write(const Hash& hash, std::string_view bytes) const {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  const size_t room = ZSTD_compressBound(bytes.size());
  const auto packed = std::make_unique_for_overwrite<char[]>(room);
  const size_t size =
      ZSTD_compressCCtx(context.get(), packed.get(), room, bytes.data(), bytes.size(), compression_level);
  if (ZSTD_isError(size) != 0) throw MachineError(std::string("cannot compress: ") + ZSTD_getErrorName(size));
  write_file(path_of(hash), {packed.get(), size}, scratch_);
}

Hash BlobStore::put(std::string_view bytes) const {
  const Hash hash = hash_bytes(bytes);
  // Written even if it is there already, which mends a damaged one.
  write(hash, bytes);
  return hash;
}

Hash BlobStore::keep(std::string_view bytes) const {
  const Hash hash = hash_bytes(bytes);
  if (!stamp_of(path_of(hash))) write(hash, bytes);
  return hash;
}

std::optional<std::string> BlobStore::find_local(const Hash& hash) const {
  constexpr uint64_t most_bytes = uint64_t{4} << 30U;
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  const auto packed = read_file(path_of(hash), most_bytes);
  if (!packed) return std::nullopt;
  if (const uint64_t size = ZSTD_getFrameContentSize(packed->data(), packed->size()); size <= most_bytes) {
    std::string bytes(size, '\0');
    if (ZSTD_decompressDCtx(context.get(), bytes.data(), size, packed->data(), packed->size()) == size &&
        hash_bytes(bytes) == hash)
      return bytes;
  }
  remove_file(path_of(hash));
  return std::nullopt;
}

std::optional<std::string> BlobStore::find(const Hash& hash, bool keeping) const {
  auto bytes = find_local(hash);
  if (bytes || shared_ == nullptr) return bytes;
  bytes = shared_->fetch(hash);
  if (bytes && keeping) write(hash, *bytes);
  return bytes;
}

std::string BlobStore::get(const Hash& hash, bool keeping) const {
  auto bytes = find(hash, keeping);
  if (!bytes) throw BlobLost("the cache entry " + hash.hex() + " is lost or damaged");
  return std::move(*bytes);
}

}  // namespace bakewell
