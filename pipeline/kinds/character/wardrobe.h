#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "assets/build.h"
#include "geometry/characters/garment.h"

namespace bakewell {

/// Keeps outfits ready for fitting, up to a fixed amount of memory, as many bodies try the same ones. Safe on any
/// thread.
class Wardrobe {
 public:
  explicit Wardrobe(const BlobStore& blobs) : blobs_(blobs) {}
  static Wardrobe& of(const Build& build);

  std::shared_ptr<const Garment> garment(const Hash& model);

 private:
  const BlobStore& blobs_;
  std::mutex mutex_;
  std::map<Hash, std::shared_ptr<const Garment>> kept_;
  size_t kept_bytes_ = 0;
};

}  // namespace bakewell
