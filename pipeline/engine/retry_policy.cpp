#include "engine/retry_policy.h"

#include <algorithm>
#include <cmath>

namespace bakewell {
namespace {

// A request may take this long for nothing. Time beyond that is wasted, unless hits make up for it.
constexpr double fair_request_s = 0.025;
constexpr double fair_bytes_a_second = 1e6;
constexpr double most_wasted_s = 3;

constexpr double first_pause_s = 0.01;
constexpr double longest_pause_s = 1;
constexpr double longest_shard_pause_s = 5;
// For a whole run, and for one of a shard's requests.
constexpr double most_paused_s = 6;
constexpr double longest_shard_outage_s = 75;

}  // namespace

void RetryPolicy::Spans::add(double from_s, double to_s) {
  total_s += std::max(0.0, to_s - std::max(from_s, until_s));
  until_s = std::max(until_s, to_s);
}

bool RetryPolicy::is_worth_going_on(double start_s, double end_s, size_t bytes) {
  const double due_s = start_s + fair_request_s + static_cast<double>(bytes) / fair_bytes_a_second;
  const std::lock_guard lock(mutex_);
  if (end_s > due_s) {
    wasted_.add(due_s, end_s);
  } else if (wasted_.total_s > 0) {
    // Quick requests pay off an earlier hiccup, but save nothing up.
    wasted_.total_s = std::max(0.0, wasted_.total_s - (due_s - end_s));
  }
  return is_shard_ || wasted_.total_s <= most_wasted_s;
}

void RetryPolicy::credit(double saved_s) {
  const std::lock_guard lock(mutex_);
  if (saved_s > 0) wasted_.total_s -= saved_s;
}

std::optional<double> RetryPolicy::pause_after(const StoreFailure& failure, int attempt, double since_s, double now_s) {
  if (failure.kind == StoreFailure::Kind::lasting) return std::nullopt;
  const double back_off_s =
      std::min(std::ldexp(first_pause_s, attempt), is_shard_ ? longest_shard_pause_s : longest_pause_s);
  const double pause_s = std::max(back_off_s, failure.retry_after_s);
  if (is_shard_) return now_s + pause_s - since_s <= longest_shard_outage_s ? std::optional(pause_s) : std::nullopt;
  if (failure.kind == StoreFailure::Kind::stalled) return std::nullopt;
  const std::lock_guard lock(mutex_);
  // A first retry that is answered costs no more than a fair request, so it is not counted.
  if (attempt > 0 || pause_s > fair_request_s) paused_.add(since_s, now_s + pause_s);
  return paused_.total_s <= most_paused_s ? std::optional(pause_s) : std::nullopt;
}

}  // namespace bakewell
