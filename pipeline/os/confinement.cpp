#include "os/confinement.h"

#include <fmt/format.h>
#include <algorithm>
#include <atomic>
#include <mutex>
#include <shared_mutex>

#include "core/errors.h"
#include "core/groups.h"
#include "core/paths.h"
#include "os/system_files.h"

namespace bakewell {
namespace {

std::atomic<bool> is_confined = false;
std::shared_mutex confinement_mutex;
Confinement real_confinement;

/// Gives where the place really is. The caller holds the lock.
std::string admit(const std::string& place) {
  std::string real = destination_of(place).value_or(place);
  for (const std::string& share : {share_of(place), share_of(real)}) {
    if (!share.empty() && !contains(real_confinement.shares, share)) real_confinement.shares.push_back(share);
  }
  return real;
}

bool is_on_other_share(const std::string& path) {
  const std::string share = share_of(path);
  const std::shared_lock lock(confinement_mutex);
  return !share.empty() && !contains(real_confinement.shares, share);
}

}  // namespace

void confine(const Confinement& confinement) {
  const std::lock_guard lock(confinement_mutex);
  is_confined = !confinement.checkout.empty();
  real_confinement = {.shares = confinement.shares};
  if (is_confined) real_confinement.checkout = admit(confinement.checkout);
  for (const std::string& path : confinement.also) real_confinement.also.push_back(admit(path));
}

Confinement confinement_in_force() {
  const std::shared_lock lock(confinement_mutex);
  return real_confinement;
}

void bring_within_reach(const std::string& path) {
  const std::lock_guard lock(confinement_mutex);
  if (is_confined) real_confinement.also.push_back(admit(path));
}

bool is_out_of_reach(const std::string& path) {
  if (!is_confined) return false;
  if (is_on_other_share(path)) return true;
  const auto real = destination_of(path);
  if (!real) return true;
  const std::shared_lock lock(confinement_mutex);
  const auto& [checkout, also, shares] = real_confinement;
  if (is_within(*real, checkout) && lower_case(*real).find("/.git/", checkout.size()) == std::string::npos)
    return false;
  return std::none_of(also.begin(), also.end(), [&](const std::string& place) { return is_within(*real, place); });
}

void require_within_reach(const char* action, const std::string& path) {
  if (is_out_of_reach(path)) throw UsageError(fmt::format("cannot {} {}: {}", action, path, out_of_reach_cause));
}

}  // namespace bakewell
