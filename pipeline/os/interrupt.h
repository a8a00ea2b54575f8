#pragma once

namespace bakewell {

/// From now on Ctrl-C and SIGTERM kill every worker and program that it has started, and end this process as they
/// usually would.
void stop_children_on_interrupt();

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
