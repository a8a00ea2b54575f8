#include "driver/cache_choice.h"

#include <memory>

#include "os/confinement.h"
#include "os/console.h"
#include "os/files.h"

namespace bakewell {

bool CacheChoice::refuses(const std::string& root, const std::string& declared) const {
  if (!location.empty() || declared.empty() || confinement_in_force().checkout.empty()) return false;
  return is_url(declared) || is_out_of_reach(join_path(root, declared));
}

std::string CacheChoice::resolve(const std::string& root, const std::string& declared) const {
  std::string chosen = location.empty() ? declared : location;
  if (chosen.empty() || chosen == "none") return "";
  if (refuses(root, declared)) return "";
  if (is_url(chosen)) return chosen;
  if (const size_t at = chosen.find('@'); chosen.starts_with('~') || (at != std::string::npos && chosen.find(':') < at))
    throw UsageError(
        "the cache is neither a URL, which starts with http:// or https://, nor a folder, whose path cannot start with "
        "~");
  return absolute_path(location.empty() ? join_path(root, chosen) : chosen);
}

std::unique_ptr<SharedCache> CacheChoice::open(const std::string& root, const std::string& declared,
                                               bool is_for_shard) const {
  const std::string where = resolve(root, declared);
  if (where.empty()) return nullptr;
  // Anyone who can change pipeline.yaml could otherwise have the password sent to them.
  const Credentials credentials = location.empty() ? Credentials::withheld : Credentials::sent;
  return std::make_unique<SharedCache>(
      open_store(where, read_only, credentials), public_name(where), read_only,
      [](const std::string& text) { print_diagnostic("bakewell: warning: " + printable(text) + ".\n"); }, is_for_shard);
}

}  // namespace bakewell
