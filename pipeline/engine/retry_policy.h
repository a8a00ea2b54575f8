#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <optional>
#include "engine/cache_store.h"

namespace bakewell {

/// Decides how long a run puts up with a shared cache that is slow or failing. Safe on any thread.
///
/// Time is counted by the clock, so threads that wait side by side count once. All times are in seconds, from any one
/// moment.
class RetryPolicy {
 public:
  /// A shard has no other way to hand its work on. So it waits out a bad minute, and no cache is too slow for it.
  explicit RetryPolicy(bool is_shard) : is_shard_(is_shard) {}

  /// Counts a request that was answered. False once the cache has cost too much time.
  bool is_worth_going_on(double start_s, double end_s, size_t bytes);
  /// A hit saved this much work, which makes up for as much waiting.
  void credit(double saved_s);
  /// How long to wait before trying again, or nothing to give up. `attempt` counts from 0, and the first began at
  /// `since_s`.
  std::optional<double> pause_after(const StoreFailure& failure, int attempt, double since_s, double now_s);

 private:
  /// The total length of spans of time that may overlap.
  struct Spans {
    double total_s = 0;
    double until_s = 0;

    void add(double from_s, double to_s);
  };

  const bool is_shard_;
  std::mutex mutex_;
  Spans wasted_;
  Spans paused_;
};

}  // namespace bakewell
