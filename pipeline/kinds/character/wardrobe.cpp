#include "kinds/character/wardrobe.h"

namespace bakewell {
namespace {

// Each body goes through its outfits in the same order, so to keep the first ones does better than to keep the latest.
constexpr size_t most_kept_bytes = size_t{128} << 20U;

}  // namespace

Wardrobe& Wardrobe::of(const Build& build) { return *build.shared.get<std::shared_ptr<Wardrobe>>(); }

std::shared_ptr<const Garment> Wardrobe::garment(const Hash& model) {
  std::unique_lock lock(mutex_);
  if (const auto found = kept_.find(model); found != kept_.end()) return found->second;
  lock.unlock();
  auto made = std::make_shared<const Garment>(from_bytes<Model>(blobs_.get(model)));
  lock.lock();
  if (kept_bytes_ + made->size_bytes() <= most_kept_bytes && kept_.emplace(model, made).second)
    kept_bytes_ += made->size_bytes();
  return made;
}

}  // namespace bakewell
