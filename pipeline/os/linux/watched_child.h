#pragma once

#include <atomic>

namespace bakewell {

/// A child process to kill on an interrupt. A negative id stands for its whole group.
class WatchedChild {
 public:
  WatchedChild() = default;
  WatchedChild(const WatchedChild&) = delete;
  WatchedChild& operator=(const WatchedChild&) = delete;
  ~WatchedChild() { forget(); }

  void watch(int process);
  /// Before the child is reaped, as its id may then go to another process.
  void forget();

 private:
  std::atomic<int>* slot_ = nullptr;
};

}  // namespace bakewell
