#include "kinds/character/wardrobe.h"

#include <map>
#include <mutex>

namespace bakewell {
namespace {

// Each body goes through its outfits in the same order, so to keep the first ones does better than to keep the latest.
constexpr size_t most_kept_bytes = size_t{128} << 20U;

struct Wardrobe {
  std::mutex mutex;
  std::map<Hash, std::shared_ptr<const Garment>> kept;
  size_t kept_bytes = 0;
};

}  // namespace

std::shared_ptr<const Garment> load_garment(StepContext& step, const Hash& model) {
  auto& wardrobe = step.memo<Wardrobe>();
  std::unique_lock lock(wardrobe.mutex);
  if (const auto found = wardrobe.kept.find(model); found != wardrobe.kept.end()) return found->second;
  lock.unlock();
  auto made = std::make_shared<const Garment>(step.blobs().load<Model>(model));
  lock.lock();
  if (wardrobe.kept_bytes + made->size_bytes() <= most_kept_bytes && wardrobe.kept.emplace(model, made).second)
    wardrobe.kept_bytes += made->size_bytes();
  return made;
}

}  // namespace bakewell
