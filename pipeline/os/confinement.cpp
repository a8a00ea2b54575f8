#include "os/confinement.h"

#include <fmt/format.h>
#include <algorithm>
#include <atomic>
#include <filesystem>
#include <mutex>
#include <optional>
#include <shared_mutex>

#include "core/errors.h"
#include "core/paths.h"

namespace bakewell {
namespace {

std::atomic<bool> is_confined = false;
std::shared_mutex confinement_mutex;
Confinement real_confinement;

/// Unlike `real_path`, it follows a link to what is not there yet, as creating the file would. Nothing for a loop.
std::optional<std::string> destination_of(const std::string& path) {
  constexpr int most_links = 40;
  const auto parts_from_last = [](const std::string& text) {
    const Names parts = split(text, '/');
    return Names(parts.rbegin(), parts.rend());
  };
  std::string reached = "/";
  Names left = parts_from_last(std::filesystem::absolute(path.empty() ? "." : path).string());
  for (int links = 0; !left.empty();) {
    const std::string part = std::move(left.back());
    left.pop_back();
    if (part.empty() || part == ".") continue;
    const std::string next = part == ".." ? folder_of(reached) : join_path(reached, part);
    std::error_code is_no_link;
    const std::string target = std::filesystem::read_symlink(next, is_no_link).string();
    if (is_no_link) {
      reached = next;
      continue;
    }
    if (++links > most_links) return std::nullopt;
    if (target.starts_with('/')) reached.resize(1);
    for (std::string& inner : parts_from_last(target)) left.push_back(std::move(inner));
  }
  return reached;
}

}  // namespace

void confine(const Confinement& confinement) {
  const std::lock_guard lock(confinement_mutex);
  is_confined = !confinement.checkout.empty();
  real_confinement = {is_confined ? destination_of(confinement.checkout).value_or(confinement.checkout) : ""};
  for (const std::string& path : confinement.also) real_confinement.also.push_back(destination_of(path).value_or(path));
}

Confinement confinement_in_force() {
  const std::shared_lock lock(confinement_mutex);
  return real_confinement;
}

void bring_within_reach(const std::string& path) {
  const std::lock_guard lock(confinement_mutex);
  if (is_confined) real_confinement.also.push_back(destination_of(path).value_or(path));
}

bool is_out_of_reach(const std::string& path) {
  if (!is_confined) return false;
  const auto real = destination_of(path);
  if (!real) return true;
  const std::shared_lock lock(confinement_mutex);
  const auto& [checkout, also] = real_confinement;
  if (is_within(*real, checkout) && real->find("/.git/", checkout.size()) == std::string::npos) return false;
  return std::none_of(also.begin(), also.end(), [&](const std::string& place) { return is_within(*real, place); });
}

void require_within_reach(const char* action, const std::string& path) {
  if (is_out_of_reach(path)) throw UsageError(fmt::format("cannot {} {}: {}", action, path, out_of_reach_cause));
}

}  // namespace bakewell
