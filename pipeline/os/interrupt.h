#pragma once

#include <atomic>

namespace bakewell {

/// From now on Ctrl-C and SIGTERM kill every `WatchedChild`, and then end this process as they usually would.
void stop_children_on_interrupt();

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

/// Holds an interrupt back while it lives, so that its owner can tidy up first.
class DeferredInterrupt {
 public:
  DeferredInterrupt();
  DeferredInterrupt(const DeferredInterrupt&) = delete;
  DeferredInterrupt& operator=(const DeferredInterrupt&) = delete;
  ~DeferredInterrupt();

  static bool has_come();
};

}  // namespace bakewell
