#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace bakewell {

/// Makes large steps take turns, so that what they expect to need stays within a limit. Safe on any thread.
class MemoryBudget {
 public:
  explicit MemoryBudget(int64_t bytes) : limit_(bytes) {}

  /// Waits until `bytes` more fit. A step that holds some already never waits, or two could wait for each other, and
  /// one that is larger than the whole budget runs alone.
  void take(int64_t bytes, bool holds_some) {
    std::unique_lock lock(mutex_);
    freed_.wait(lock, [&] { return holds_some || taken_ == 0 || taken_ + bytes <= limit_; });
    taken_ += bytes;
  }

  void give_back(int64_t bytes) {
    const std::lock_guard lock(mutex_);
    taken_ -= bytes;
    freed_.notify_all();
  }

 private:
  int64_t limit_;
  int64_t taken_ = 0;
  std::mutex mutex_;
  std::condition_variable freed_;
};

}  // namespace bakewell
